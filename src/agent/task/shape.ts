import type { StandardSchemaV1, StandardTypedV1 } from "@standard-schema/spec";
import { formatPointer } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { isModel } from "../../schema/model.js";
import type { SchemaNode } from "../../schema/node.js";
import type { SchemaOptions } from "../../schema/options.js";
import { compileSchema } from "../../schema/schema-set.js";
import type { Issue } from "../../validate/issue.js";
import { issuesOf } from "../document.js";
import type { Checked } from "../issues.js";

/** A model that takes `Input` and gives `Output`, or a JSON Schema, which says nothing of either type. */
export type SchemaFor<Input, Output> =
  StandardTypedV1<Input, Output> | (NoModel & (object | Record<string, unknown>)) | boolean;

type NoModel = { readonly "~standard"?: never };

/** A JSON Schema or a model, compiled. */
export class Shape {
  readonly node: SchemaNode;
  readonly #model: Partial<StandardSchemaV1.Props> | undefined;

  constructor(
    readonly schema: unknown,
    options: SchemaOptions,
    name: string,
  ) {
    this.node = compileSchema(schema, { ...options, refusesCollections: true }, name);
    this.#model = isModel(schema) ? schema["~standard"] : undefined;
  }

  /** The value itself, or what a model's own `validate` makes of a copy once the exported schema has accepted it. */
  read(value: JsonValue): Checked<unknown> {
    const issues = issuesOf(this.node, value);
    if (issues.length > 0) return { ok: false, issues };
    if (this.#model?.validate === undefined) return { ok: true, value };
    try {
      const result = this.#model.validate(structuredClone(value));
      if (!(result instanceof Promise)) {
        return result.issues
          ? { ok: false, issues: Array.from(result.issues, issueOf) }
          : { ok: true, value: result.value };
      }
      result.catch(() => {});
    } catch {
      // Zod turns a throw into a promise, so the two cannot be told apart. The text may hold a secret.
    }
    const message = "The model's validate threw, or is asynchronous, which it must not be here.";
    return { ok: false, issues: [{ path: "", code: "model_failed", message }] };
  }
}

function issueOf({ message, path = [] }: StandardSchemaV1.Issue): Issue {
  const segments = Array.from(path, (segment) => String(typeof segment === "object" ? segment.key : segment));
  return { path: formatPointer(segments), code: "model", message };
}
