import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import type { SchemaNode } from "../node.js";
import { requireJson } from "../non-json.js";
import { NO_TYPE, TYPE_BY_NAME, type TypeSet } from "../types.js";
import { invalid, type Keyword } from "./keyword.js";

const TYPE_NAMES = `one of ${[...TYPE_BY_NAME.keys()].join(", ")}, or a list of them`;

export const type: Keyword = {
  read(value, node, name) {
    const isList = Array.isArray(value) && value.length > 0;
    node.types &= isList
      ? typesIn(value, node, name)
      : (TYPE_BY_NAME.get(value as string) ?? typesIn([value], node, name));
  },
};

function typesIn(names: readonly unknown[], node: SchemaNode, keyword: string): TypeSet {
  let types = NO_TYPE;
  for (const name of names) {
    const bits = TYPE_BY_NAME.get(name as string);
    if (bits !== undefined) types |= bits;
    else
      throw invalid(
        node,
        keyword,
        typeof name === "string" ? `${TYPE_NAMES}, not ${JSON.stringify(name)}` : TYPE_NAMES,
      );
  }
  return types;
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
