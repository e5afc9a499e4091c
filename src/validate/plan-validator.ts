import { PatternLimitError } from "../automata/limit.js";
import { excerpt } from "../json/excerpt.js";
import { type Decoded, isChecked } from "../json/parse/decoded.js";
import { isLossless } from "../json/parse/lossless.js";
import { findNonJson, PARSE_LIMITS, type ParseLimits } from "../json/parse.js";
import type { JsonValue } from "../json/value.js";
import { counts, holds } from "./evaluate.js";
import { Explanation } from "./explain/explanation.js";
import { type Diagnosis, type Issue, MAX_ISSUES } from "./issue.js";
import { Pass } from "./pass.js";
import type { Plan } from "./plan.js";
import { NOWHERE, type Stop } from "./stop.js";

const NO_SEGMENTS: readonly string[] = [];

/** Validates values against a plan: a fast yes or no, and the reasons only on request. */
export class PlanValidator {
  /** Making a pass takes as long as validating a small value. It is absent while in use, should a getter come back here. */
  #idle: Pass | undefined;

  constructor(readonly plan: Plan) {}

  /** Whether the value is JSON, within the limits, and valid. */
  test(value: unknown, limits: ParseLimits = PARSE_LIMITS): boolean {
    return this.#count(value, NO_SEGMENTS, value, limits, undefined) === undefined;
  }

  /**
   * One walk over a decoded document: whether it is JSON within the limits, parsing lost none of it, and its `part`,
   * which `segments` lead to, is valid.
   */
  confirms(decoded: Decoded, segments: readonly string[], part: unknown, limits: ParseLimits): boolean {
    return this.stopIn(decoded, segments, part, limits) === undefined;
  }

  /** Nothing for a document that it `confirms`, and otherwise a head start for `diagnose`. It holds parts of the value. */
  stopIn(decoded: Decoded, segments: readonly string[], part: unknown, limits: ParseLimits): Stop | undefined {
    return isChecked(decoded, limits)
      ? this.#test(part)
      : this.#count(decoded.value, segments, part, limits, decoded.text);
  }

  /** As `test`, for a value that is known to be JSON. What the schema leaves open is not looked at. */
  accepts(value: JsonValue): boolean {
    return this.#test(value) === undefined;
  }

  #test(value: unknown): Stop | undefined {
    const pass = this.#take();
    try {
      return this.#finish(pass, holds(this.plan, value, pass));
    } catch (error) {
      return this.#mayRetry(error) ? this.#test(value) : NOWHERE;
    }
  }

  #count(
    whole: unknown,
    segments: readonly string[],
    part: unknown,
    limits: ParseLimits,
    text?: string,
  ): Stop | undefined {
    const pass = this.#take().start(limits, text !== undefined);
    try {
      const isValid =
        (segments.length === 0 || pass.addAround(whole, segments)) &&
        (this.plan.counter?.call(pass, part) ?? counts(this.plan, part, 0, pass)) &&
        (text === undefined || isLossless(text, pass));
      return this.#finish(pass, isValid);
    } catch (error) {
      return this.#mayRetry(error) ? this.#count(whole, segments, part, limits, text) : NOWHERE;
    }
  }

  #finish(pass: Pass, isValid: boolean): Stop | undefined {
    const stop = isValid ? undefined : (pass.stop ?? NOWHERE);
    this.#idle = pass.clear();
    return stop;
  }

  #mayRetry(error: unknown): boolean {
    return limitIssue(error).code === "too_deep" && this.plan.program.hurry();
  }

  #take(): Pass {
    const pass = this.#idle ?? new Pass();
    this.#idle = undefined;
    return pass;
  }

  /** None for a value that `test` accepts, and otherwise at least one. */
  issues(value: unknown, maxIssues = MAX_ISSUES, limits: ParseLimits = PARSE_LIMITS): Issue[] {
    return this.test(value, limits) ? [] : this.diagnose(value, maxIssues, limits).issues;
  }

  /** The issues of a value that is known to be JSON, and that `test` rejects. */
  explain(value: JsonValue, maxIssues: number): Issue[] {
    return this.diagnose(value, maxIssues).issues;
  }

  /** Why `test` rejects a value. Without `limits`, the value is known to be JSON. */
  diagnose(value: unknown, maxIssues: number, limits?: ParseLimits, stop?: Stop): Diagnosis {
    const fault = limits && findNonJson(value, limits);
    if (fault)
      return {
        issues: [{ path: fault.path, code: fault.code, message: fault.message }],
        formats: [],
        missedNullable: false,
      };
    const pass = this.#take();
    const explanation = new Explanation(pass, maxIssues, stop);
    const { issues } = explanation;
    try {
      explanation.rejected(this.plan, value);
      this.#idle = pass.clear();
    } catch (error) {
      issues.push(limitIssue(error));
    }
    if (issues.length === 0) issues.push({ path: "", code: "schema", message: "Does not fit the schema." });
    return explanation;
  }

  /** Prepares the whole schema now. Otherwise each part waits for the first value that reaches it. */
  compile(): void {
    this.plan.program.prepareAll();
  }
}

/**
 * A value that cannot be decided is refused as a whole: under `not`, a mere "no" would accept it. Any other error is
 * thrown on.
 */
function limitIssue(error: unknown): Issue {
  if (error instanceof PatternLimitError) return { path: "", code: "pattern", message: excerpt(error.message, 400) };
  if (!(error instanceof RangeError)) throw error;
  return { path: "", code: "too_deep", message: "The value nests too deeply to be validated against this schema." };
}
