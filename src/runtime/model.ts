import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { appendExcerpt, detached, excerpt } from "../json/excerpt.js";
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
