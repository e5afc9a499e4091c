import type { Segment } from "../../json/pointer.js";
import { isPlainObject } from "../../json/value.js";
import { SchemaError } from "../error.js";
import { isModel } from "../model.js";
import { locationOf, type SchemaNode } from "../node.js";
import { notPlain } from "../non-json.js";
import type { Reader } from "../reader.js";

/** A keyword checks its own value, and records on the node what it asserts. */
export interface Keyword {
  /** Where its value has subschemas, and so may have `$id`s: itself or as a list, or by name. */
  readonly holds?: "schemas" | "named schemas";
  read(value: unknown, node: SchemaNode, name: string, reader: Reader): void;
}

export function invalid(node: SchemaNode, name: string, expected: string, ...within: Segment[]): SchemaError {
  return new SchemaError(locationOf(node, name, ...within), `"${name}" must be ${expected}`);
}

export function readString(value: unknown, node: SchemaNode, name: string): string {
  if (typeof value !== "string") throw invalid(node, name, "a string");
  return value;
}

export function readFlag(value: unknown, node: SchemaNode, name: string, expected = "true or false"): boolean {
  if (typeof value !== "boolean") throw invalid(node, name, expected);
  return value;
}

export function readEntries(value: unknown, node: SchemaNode, name: string): Record<string, unknown> {
  if (isPlainObject(value) && !isModel(value)) return value;
  throw notPlain(value, `"${name}" must be an object`, node, name);
}

type SchemaField = "items" | "contains" | "additionalProperties" | "propertyNames" | "not" | "if";

/** A keyword whose value is one subschema, kept in the field of the same name. */
export function subschemaIn(field: SchemaField): Keyword {
  return {
    holds: "schemas",
    read(value, node, name, reader) {
      node[field] = reader.subschema(value, node, name);
    },
  };
}

/** A keyword whose value is a list of subschemas. Only a tuple may have none. */
export function listIn(field: "prefixItems" | "allOf" | "anyOf" | "oneOf"): Keyword {
  return {
    holds: "schemas",
    read(value, node, name, reader) {
      if (!Array.isArray(value)) throw invalid(node, name, "a list of schemas");
      if (value.length === 0 && field !== "prefixItems") throw invalid(node, name, "a list of at least one schema");
      node[field] = value.map((item, index) => reader.subschema(item, node, name, index));
    },
  };
}

/** A keyword whose value has a subschema under each key. */
export function mapIn(field: "properties" | "patternProperties" | "dependentSchemas"): Keyword {
  return {
    holds: "named schemas",
    read(value, node, name, reader) {
      const entries = readEntries(value, node, name);
      const schemas = new Map<string, SchemaNode>();
      for (const key in entries) schemas.set(key, reader.subschema(entries[key], node, name, key));
      node[field] = schemas;
    },
  };
}
