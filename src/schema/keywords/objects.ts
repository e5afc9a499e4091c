import type { Segment } from "../../json/pointer.js";
import type { SchemaNode } from "../node.js";
import { invalid, type Keyword, mapIn, readEntries } from "./keyword.js";
import { checkPattern } from "./strings.js";

function readNames(value: unknown, node: SchemaNode, name: string, ...within: Segment[]): string[] {
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) {
    const isPlainlyDistinct = value.length <= 8 && value.every((item, index) => value.indexOf(item) === index);
    return isPlainlyDistinct ? value : [...new Set(value)];
  }
  const hint = typeof value === "boolean" ? ", on the object that has them" : "";
  throw invalid(node, name, `a list of property names${hint}`, ...within);
}

export const properties: Keyword = mapIn("properties");
export const dependentSchemas: Keyword = mapIn("dependentSchemas");
const schemasByPattern = mapIn("patternProperties");

export const patternProperties: Keyword = {
  holds: "named schemas",
  read(value, node, name, reader) {
    schemasByPattern.read(value, node, name, reader);
    for (const source in value as object) checkPattern(source, node, reader, name, source);
  },
};

export const required: Keyword = {
  read(value, node, name) {
    const names = readNames(value, node, name);
    if (names.length > 0) node.required = names;
  },
};

export const dependentRequired: Keyword = {
  read(value, node, name) {
    const entries = Object.entries(readEntries(value, node, name));
    node.dependentRequired = new Map(entries.map(([key, names]) => [key, readNames(names, node, name, key)]));
  },
};

/** Before 2019-09, one keyword holds both kinds of dependency. */
export const dependencies: Keyword = {
  holds: "named schemas",
  read(value, node, name, reader) {
    const entries = Object.entries(readEntries(value, node, name));
    const lists = entries.filter(([, entry]) => Array.isArray(entry));
    const schemas = entries.filter(([, entry]) => !Array.isArray(entry));
    if (lists.length > 0) dependentRequired.read(Object.fromEntries(lists), node, name, reader);
    if (schemas.length > 0) dependentSchemas.read(Object.fromEntries(schemas), node, name, reader);
  },
};
