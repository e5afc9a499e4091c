import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import type { SchemaNode } from "../node.js";
import { requireJson } from "../non-json.js";
import { NO_TYPE, TYPE_BY_NAME, type TypeSet } from "../types.js";
import { invalid, type Keyword } from "./keyword.js";

const TYPE_NAMES = `one of ${[...TYPE_BY_NAME.keys()].join(", ")}, or a list of them`;

export const type: Keyword = {
  read(value, node, name) {
    if (!Array.isArray(value) || value.length === 0) node.types &= typeNamed(value, node, name);
    else node.types &= value.reduce((types, each) => types | typeNamed(each, node, name), NO_TYPE);
  },
};

function typeNamed(name: unknown, node: SchemaNode, keyword: string): TypeSet {
  const types = TYPE_BY_NAME.get(name as string);
  if (types !== undefined) return types;
  throw invalid(node, keyword, typeof name === "string" ? `${TYPE_NAMES}, not ${JSON.stringify(name)}` : TYPE_NAMES);
}

export const enumeration: Keyword = {
  read(value, node, name) {
    if (!Array.isArray(value)) throw invalid(node, name, "a list of JSON values");
    requireJson(value, node, name, false);
    limitTo(node, value);
  },
};

export const constant: Keyword = {
  read(value, node, name) {
    requireJson(value, node, name, false);
    limitTo(node, [value as ExactValue]);
  },
};

function limitTo(node: SchemaNode, values: readonly ExactValue[]): void {
  const earlier = node.values && new Set(node.values.map(jsonKey));
  node.values = earlier ? values.filter((value) => earlier.has(jsonKey(value))) : values;
}
