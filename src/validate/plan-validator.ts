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

/** Validates values against a plan: a fast yes or no, and the reasons only on request. */
export class PlanValidator {
  constructor(readonly plan: Plan) {}

  /** Whether the value is JSON, within the limits, and valid. */
  test(value: unknown, limits: ParseLimits = PARSE_LIMITS): boolean {
    return this.count(value, new Pass(limits));
  }

  /**
   * One walk over a decoded document: whether it is JSON within the limits, parsing lost none of it, and its `part`,
   * which `segments` lead to, is valid.
   */
  confirms(decoded: Decoded, segments: readonly string[], part: unknown, limits: ParseLimits): boolean {
    if (isChecked(decoded, limits)) return this.accepts(part as JsonValue);
    const { text, value } = decoded;
    const pass = new Pass(limits, text !== undefined);
    return pass.addAround(value, segments) && this.count(part, pass) && (text === undefined || isLossless(text, pass));
  }

  /** As `test`, for the part of a larger value at which the pass stands. */
  count(value: unknown, pass: Pass): boolean {
    try {
      return counts(this.plan, value, 0, pass);
    } catch (error) {
      return limitIssue(error) && false;
    }
  }

  /** As `test`, for a value that is known to be JSON. What the schema leaves open is not looked at. */
  accepts(value: JsonValue): boolean {
    try {
      return holds(this.plan, value, new Pass(PARSE_LIMITS));
    } catch (error) {
      return limitIssue(error) && false;
    }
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
  diagnose(value: unknown, maxIssues: number, limits?: ParseLimits): Diagnosis {
    const fault = limits && findNonJson(value, limits);
    if (fault)
      return {
        issues: [{ path: fault.path, code: fault.code, message: fault.message }],
        formats: [],
        missedNullable: false,
      };
    const explanation = new Explanation(new Pass(PARSE_LIMITS), maxIssues);
    const { issues } = explanation;
    try {
      explanation.rejected(this.plan, value);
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
