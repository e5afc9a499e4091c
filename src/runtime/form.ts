import type { ParseLimits } from "../json/parse.js";
import type { SchemaNode } from "../schema/node.js";
import type { SchemaOptions } from "../schema/options.js";
import type { PlanValidator } from "../validate/plan-validator.js";
import type { Stop } from "../validate/stop.js";
import type { Engine, SchemaSource } from "./engine.js";
import { type Details, type Failure, type FailureCode, failure } from "./result.js";

/** One schema of a contract: a version's, or the normalized one. Nothing is compiled until it is asked for. */
export class Form implements SchemaSource {
  #node: SchemaNode | undefined;
  #validator: PlanValidator | undefined;

  constructor(
    /** As the definition gave it. */
    readonly schema: object | boolean,
    readonly options: SchemaOptions,
    /** What a fault in the schema is reported under. */
    readonly title: string,
    /** Where the definition can make a format an annotation. */
    protected readonly owner: string,
    readonly engine: Engine,
  ) {}

  /** Throws `SchemaError` for a schema that cannot be read. */
  get node(): SchemaNode {
    this.#node ??= this.engine.nodeOf(this);
    return this.#node;
  }

  get validator(): PlanValidator {
    this.#validator ??= this.engine.validatorOf(this.node);
    return this.#validator;
  }

  /** The failure of a value that the validator rejects. Without `limits`, the value is known to be JSON. */
  rejection(
    code: FailureCode,
    value: unknown,
    details: Details,
    maxIssues: number,
    limits?: ParseLimits,
    stop?: Stop,
  ): Failure {
    const { issues, formats, missedNullable } = this.validator.diagnose(value, maxIssues, limits, stop);
    if (formats.length === 0 && !missedNullable) return failure(code, issues, details);
    const names = formats.filter((format, index) => formats.indexOf(format) === index).join('", "');
    const advice = [
      names && `To accept such strings, set formats: { annotate: ["${names}"] } on ${this.owner}.`,
      missedNullable &&
        `"nullable" counts only with dialect: "openapi-3.0" on ${this.owner}; or list "null" under "type".`,
    ];
    return failure(code, issues, { ...details, advice: advice.filter(Boolean).join(" ") });
  }

  /** Whether the two resolve to the same schema, so that what one accepts needs no check against the other. */
  isSameAs(other: Form): boolean {
    return this.isCopyOf(other) || this.engine.isSame(this.node, other.node);
  }

  /** Whether they were given as one object, and are read alike. */
  isCopyOf({ schema, options }: Form): boolean {
    const { resources, dialect, formats } = this.options;
    return (
      this.schema === schema &&
      resources === options.resources &&
      dialect === options.dialect &&
      formats === options.formats
    );
  }
}
