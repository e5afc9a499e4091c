import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { jsonEqual } from "../json/equal.js";
import { appendExcerpt, detached, excerpt } from "../json/excerpt.js";
import { isJsonObject, type JsonValue } from "../json/value.js";
import { synchronous } from "../operations/synchronous.js";
import type { Issue } from "../validate/issue.js";

export type Model = StandardSchemaV1 & StandardJSONSchemaV1;

/** Thrown where a model rejects a value. It is no `Error`, since a stack trace would cost more than the validation. */
export class ModelRejection {
  constructor(
    readonly model: Model,
    private readonly found: readonly StandardSchemaV1.Issue[],
  ) {}

  issues(most: number): Issue[] {
    return this.found.slice(0, most).map((issue) => ({
      path: Array.from(issue.path ?? [], (step) => String(typeof step === "object" ? step.key : step)).reduce(
        appendExcerpt,
        "",
      ),
      // The standard has no codes, but Zod and ArkType give theirs.
      code: "code" in issue && typeof issue.code === "string" ? issue.code : "model",
      message: detached(excerpt(issue.message, 400)),
    }));
  }
}

/** What a model makes of a value, with its defaults and transforms. Throws a `ModelRejection`. */
export function parseWith(model: Model, value: unknown): unknown {
  const result = synchronous(model["~standard"].validate(value)) as StandardSchemaV1.Result<unknown>;
  if (result.issues) throw new ModelRejection(model, result.issues);
  return result.value;
}

/** A payload without the keys that a model strips. Nothing where it rejects the payload, or a transform reads such a key. */
export function withoutIgnoredKeys(model: Model, payload: unknown): unknown {
  const kept = (value: unknown, output: unknown): unknown => {
    if (Array.isArray(value) && Array.isArray(output)) return value.map((item, index) => kept(item, output[index]));
    if (!isJsonObject(value) || !isJsonObject(output)) return value;
    const keys = Object.keys(value).filter((key) => Object.hasOwn(output, key));
    return Object.fromEntries(keys.map((key) => [key, kept(value[key], output[key])]));
  };
  try {
    const output = parseWith(model, payload) as JsonValue;
    const stripped = kept(payload, output);
    return jsonEqual(parseWith(model, stripped) as JsonValue, output) ? stripped : undefined;
  } catch {
    return undefined;
  }
}
