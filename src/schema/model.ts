import type { StandardJSONSchemaV1, StandardTypedV1 } from "@standard-schema/spec";
import { isPlainObject } from "../json/value.js";
import { SchemaError } from "./error.js";

/** What to do about a model that cannot export itself, by its vendor. */
const WAYS_FORWARD: Readonly<Record<string, string>> = {
  zod: 'Use Zod 4.2 or later, or pass its JSON Schema: z.toJSONSchema(model, { io: "input" }) for Zod Mini, zod-to-json-schema for Zod 3',
  valibot: "Wrap it in toStandardJsonSchema from @valibot/to-json-schema",
};

const exported = new WeakMap<object, object>();

/** Whether a value is a schema library's model, as https://standardschema.dev describes one. */
export function isModel(value: unknown): value is StandardTypedV1 {
  if (!(typeof value === "function" || (typeof value === "object" && value !== null))) return false;
  if (!("~standard" in value)) return false;
  // `z.toJSONSchema` gives plain JSON that hides its model under that key. The JSON is what was asked for.
  const keys = Object.keys(value);
  return !(isPlainObject(value) && keys.length > 0 && !keys.includes("~standard"));
}

/** Whether a value is a schema that TypeBox made. It keeps what JSON cannot state under keys that are not enumerable. */
export function isTypeBox(value: unknown): value is Record<string, unknown> {
  return isPlainObject(value) && ("~kind" in value || "~refine" in value || "~unsafe" in value);
}

/** The JSON Schema that a value stands for: a model's export of what it takes as input, or else the value itself. */
export function jsonSchemaOf(value: unknown, name: string): unknown {
  if (!isModel(value)) return value;
  const schema = exported.get(value) ?? exportOf(value["~standard"], name);
  exported.set(value, schema);
  return schema;
}

function exportOf(
  { vendor, jsonSchema }: StandardTypedV1.Props & Partial<StandardJSONSchemaV1.Props>,
  name: string,
): object {
  const refuse = (reason: string): SchemaError =>
    new SchemaError({ file: name, pointer: "" }, `this ${vendor} model ${reason}`);
  if (typeof jsonSchema?.input !== "function") {
    const remedy = WAYS_FORWARD[vendor] ?? "Pass the JSON Schema that it stands for";
    throw refuse(`does not export a JSON Schema. ${remedy}`);
  }
  try {
    // Without `$schema`, a `dialect` that is meant for other schemas would apply.
    return {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      ...jsonSchema.input({ target: "draft-2020-12" }),
    };
  } catch (cause) {
    throw refuse(`has no JSON Schema: ${(cause as Error).message}`);
  }
}
