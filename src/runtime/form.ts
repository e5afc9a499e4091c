import type { ParseLimits } from "../json/parse.js";
import type { SchemaNode } from "../schema/node.js";
import type { SchemaOptions } from "../schema/options.js";
import { compileSchema } from "../schema/schema-set.js";
import { Shapes } from "../schema/shapes.js";
import { Validator } from "../validate/validator.js";
import { type Details, type Failure, type FailureCode, failure } from "./result.js";

/** One schema of a contract: a version's, or the normalized one. Nothing is compiled until it is asked for. */
export class Form {
  #node: SchemaNode | undefined;
  #validator: Validator | undefined;

  constructor(
    /** As the definition gave it. */
    readonly schema: object | boolean,
    readonly options: SchemaOptions,
    /** What a fault in the schema is reported under. */
    private readonly title: string,
    /** Where the definition can make a format an annotation. */
    private readonly owner: string,
  ) {}

  /** Throws `SchemaError` for a schema that cannot be read. */
  get node(): SchemaNode {
    this.#node ??= compileSchema(this.schema, this.options, this.title);
    return this.#node;
  }

  get validator(): Validator {
    this.#validator ??= new Validator(this.node);
    return this.#validator;
  }

  /** The failure of a value that the validator rejects. Without `limits`, the value is known to be JSON. */
  rejection(code: FailureCode, value: unknown, details: Details, maxIssues: number, limits?: ParseLimits): Failure {
    const { issues, formats, missedNullable } = this.validator.diagnose(value, maxIssues, limits);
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
    if (this.schema === other.schema && isReadAlike(this.options, other.options)) return true;
    const shapes = new Shapes([this.node, other.node]);
    return shapes.of(this.node) === shapes.of(other.node);
  }
}

function isReadAlike(a: SchemaOptions, b: SchemaOptions): boolean {
  return a.resources === b.resources && a.dialect === b.dialect && a.formats === b.formats;
}
