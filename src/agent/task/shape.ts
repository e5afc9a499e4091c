import type { StandardTypedV1 } from "@standard-schema/spec";
import type { JsonValue } from "../../json/value.js";
import { type Model, ModelRejection, parseWith } from "../../runtime/model.js";
import { isModel } from "../../schema/model.js";
import type { SchemaNode } from "../../schema/node.js";
import type { SchemaOptions } from "../../schema/options.js";
import { compileSchema } from "../../schema/schema-set.js";
import { MAX_ISSUES } from "../../validate/issue.js";
import { issuesOf } from "../document.js";
import { type Checked, issue } from "../issues.js";

/** A model that takes `Input` and gives `Output`, or a JSON Schema, which says nothing of either type. */
export type SchemaFor<Input, Output> =
  StandardTypedV1<Input, Output> | (NoModel & (object | Record<string, unknown>)) | boolean;

type NoModel = { readonly "~standard"?: never };

/** A JSON Schema or a model, compiled. */
export class Shape {
  readonly node: SchemaNode;
  readonly #model: Model | undefined;

  constructor(
    /** As it was given. The gate reads it from a task that a module exports. */
    readonly schema: unknown,
    options: SchemaOptions,
    name: string,
  ) {
    this.node = compileSchema(schema, { ...options, refusesCollections: true }, name);
    this.#model = isModel(schema) && "validate" in schema["~standard"] ? (schema as Model) : undefined;
  }

  /** The value itself, or what a model's own `validate` makes of a copy once the exported schema has accepted it. */
  read(value: JsonValue): Checked<unknown> {
    const issues = issuesOf(this.node, value);
    if (issues.length > 0) return { ok: false, issues };
    try {
      return { ok: true, value: this.#model ? parseWith(this.#model, structuredClone(value)) : value };
    } catch (thrown) {
      if (thrown instanceof ModelRejection) return { ok: false, issues: thrown.issues(MAX_ISSUES) };
      // Zod turns a throw into a promise, so the two cannot be told apart. The text may hold a secret.
      const message = "The model's validate threw, or is asynchronous, which it must not be here.";
      return { ok: false, issues: issue("model_failed", message) };
    }
  }
}
