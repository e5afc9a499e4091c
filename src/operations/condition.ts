import type { SchemaOptions } from "../schema/options.js";

/** The base of schemas that have no file, so that `new#/…` resolves, and so do the references within that schema. */
const BASE = "schemaferry:///";

/** The options that conditions are read with: those of the new schema, and both schemas as `old` and `new`. */
export function conditionOptions(next: unknown, options: SchemaOptions, old: unknown): SchemaOptions {
  const { resources = {} } = options;
  const others = resources instanceof Map ? resources : Object.entries(resources);
  return { ...options, resources: new Map([...others, [`${BASE}old`, old], [`${BASE}new`, next]]) };
}
