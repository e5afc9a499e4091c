import type { SchemaOptions } from "../schema/options.js";

/** Beside the base of schemas that have no file, so that `new#/…` finds it, and its own references resolve as ever. */
const NEW_SCHEMA = "schemaferry:///new";

/** The options that conditions are read with, given the schema that their operations lead to, and its options. */
export function conditionOptions(schema: unknown, options: SchemaOptions): SchemaOptions {
  const { resources = {} } = options;
  const others = resources instanceof Map ? resources : Object.entries(resources);
  return { ...options, resources: new Map([...others, [NEW_SCHEMA, schema]]) };
}
