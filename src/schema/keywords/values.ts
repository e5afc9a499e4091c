import { isNumeric } from "../../json/decimal.js";
import { jsonKey } from "../../json/equal.js";
import { type ExactValue, isJsonObject } from "../../json/value.js";
import { MAX_SCHEMA_DEPTH } from "../limits.js";
import type { SchemaNode } from "../node.js";
import { NO_TYPE, TYPE_BY_NAME, type TypeSet } from "../types.js";
import { invalid, type Keyword } from "./keyword.js";

const TYPE_NAMES = `one of ${[...TYPE_BY_NAME.keys()].join(", ")}, or a list of them`;

export const type: Keyword = {
  read(value, node, name) {
    const bitsOf = (item: unknown): TypeSet => {
      const bits = TYPE_BY_NAME.get(item as string);
      if (bits !== undefined) return bits;
      throw invalid(node, name, typeof item === "string" ? `${TYPE_NAMES}, not ${JSON.stringify(item)}` : TYPE_NAMES);
    };
    const isList = Array.isArray(value) && value.length > 0;
    node.types = isList ? value.reduce<TypeSet>((types, item) => types | bitsOf(item), NO_TYPE) : bitsOf(value);
  },
};

export const enumeration: Keyword = {
  read(value, node, name) {
    if (!Array.isArray(value) || !isValue(value)) throw invalid(node, name, "a list of JSON values");
    limitTo(node, value);
  },
};

export const constant: Keyword = {
  read(value, node, name) {
    if (!isValue(value)) throw invalid(node, name, "a JSON value");
    limitTo(node, [value]);
  },
};

function limitTo(node: SchemaNode, values: readonly ExactValue[]): void {
  const earlier = node.values && new Set(node.values.map(jsonKey));
  node.values = earlier ? values.filter((value) => earlier.has(jsonKey(value))) : values;
}

/** A schema built in code can hold what JSON cannot: `NaN`, a `Date`, itself. */
function isValue(value: unknown, depth = 0): value is ExactValue {
  if (typeof value === "string" || typeof value === "boolean" || value === null || isNumeric(value)) return true;
  const isContainer =
    Array.isArray(value) || (isJsonObject(value) && Object.prototype.toString.call(value) === "[object Object]");
  return isContainer && depth < MAX_SCHEMA_DEPTH && Object.values(value).every((item) => isValue(item, depth + 1));
}
