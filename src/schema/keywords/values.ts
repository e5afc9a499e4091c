import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import type { SchemaNode } from "../node.js";
import { requireJson } from "../non-json.js";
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
    node.types &= isList ? value.reduce<TypeSet>((types, item) => types | bitsOf(item), NO_TYPE) : bitsOf(value);
  },
};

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
