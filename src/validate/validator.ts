import { PatternLimitError } from "../automata/backtrack.js";
import { excerpt } from "../json/excerpt.js";
import { census } from "../json/parse/census.js";
import { type Decoded, isChecked } from "../json/parse/decode.js";
import { isLossless } from "../json/parse/lossless.js";
import { findNonJson, PARSE_LIMITS, type ParseLimits } from "../json/parse.js";
import type { JsonValue } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import type { Predicate } from "./checks/check.js";
import { type ExplainOptions, Explanation } from "./explain/explanation.js";
import type { Diagnosis, Issue } from "./issue.js";
import { Program } from "./program.js";

export const MAX_ISSUES = 20;

/** Validates values against a node: a fast yes or no, and the reasons only on request. */
export class Validator {
  readonly #program = new Program();
  readonly #counter: Predicate<unknown>;
  #tester: Predicate<unknown> | undefined;

  constructor(
    private readonly node: SchemaNode,
    private readonly options: ExplainOptions = {},
  ) {
    this.#counter = this.#program.counter(node);
  }

  /** Whether the value is JSON, within the limits, and valid. */
  test(value: unknown, limits: ParseLimits = PARSE_LIMITS): boolean {
    census.start(limits);
    return this.count(value);
  }

  /**
   * One pass over a decoded document: whether it is JSON within the limits, parsing lost none of it, and its `part`,
   * which `segments` lead to, is valid.
   */
  confirms(decoded: Decoded, segments: readonly string[], part: unknown, limits: ParseLimits): boolean {
    if (isChecked(decoded, limits)) return this.accepts(part as JsonValue);
    const { text, value } = decoded;
    return (
      census.start(limits, text).addAround(value, segments) &&
      this.count(part) &&
      (text === undefined || isLossless(text, census))
    );
  }

  /** As `test`, for the part of a larger value at which the census stands. */
  count(value: unknown): boolean {
    return this.#run(this.#counter, value);
  }

  /** As `test`, for a value that is known to be JSON. What the schema leaves open is not looked at. */
  accepts(value: JsonValue): boolean {
    this.#tester ??= this.#program.tester(this.node);
    return this.#run(this.#tester, value);
  }

  #run(predicate: Predicate<unknown>, value: unknown): boolean {
    try {
      return predicate.test(value);
    } catch (error) {
      if (limitIssue(error) === undefined) throw error;
      return false;
    } finally {
      this.#program.forget();
    }
  }

  /** None for a value that `test` accepts, and otherwise at least one. */
  issues(value: unknown, maxIssues = MAX_ISSUES, limits: ParseLimits = PARSE_LIMITS): Issue[] {
    return this.test(value, limits) ? [] : this.diagnose(value, maxIssues, limits).issues;
  }

  /** Why `test` rejects a value. Without `limits`, the value is known to be JSON. */
  diagnose(value: unknown, maxIssues: number, limits?: ParseLimits): Diagnosis {
    const fault = limits && findNonJson(value, limits);
    if (fault === undefined) return this.#explanation(value as JsonValue, maxIssues);
    return { issues: [{ path: fault.path, code: fault.code, message: fault.message }], formats: [] };
  }

  /** The issues of a value that is known to be JSON, and that `test` rejects. There is always one. */
  explain(value: JsonValue, maxIssues: number): Issue[] {
    return this.diagnose(value, maxIssues).issues;
  }

  #explanation(value: JsonValue, maxIssues: number): Diagnosis {
    const explanation = new Explanation(this.#program, maxIssues, this.options);
    try {
      explanation.explain(this.node, value, "");
    } catch (error) {
      const issue = limitIssue(error);
      if (issue === undefined) throw error;
      explanation.report(issue.path, issue.code, issue.message);
    } finally {
      this.#program.forget();
    }
    if (explanation.issues.length === 0) explanation.report("", "schema", "Does not fit the schema.");
    return explanation;
  }

  /** Generates all code now. Otherwise each part waits for the first value that reaches it. */
  compile(): void {
    this.#program.compile();
  }
}

/** A value that cannot be decided is refused as a whole: under `not`, a mere "no" would accept it. */
function limitIssue(error: unknown): Issue | undefined {
  if (error instanceof PatternLimitError) return { path: "", code: "pattern", message: excerpt(error.message, 400) };
  if (!(error instanceof RangeError)) return undefined;
  return { path: "", code: "too_deep", message: "The value nests too deeply to be validated against this schema." };
}
