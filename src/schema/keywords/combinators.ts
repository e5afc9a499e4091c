import type { SchemaNode } from "../node.js";
import { requireJson } from "../non-json.js";
import type { Reader } from "../reader.js";
import { type Keyword, readEntries, readString } from "./keyword.js";

/** `then` and `else`, which mean nothing without `if`. */
export function outcome(field: "ifTrue" | "ifFalse"): Keyword {
  return {
    holds: "schemas",
    read(value, node, name, reader) {
      if (node.source?.if !== undefined) node[field] = reader.subschema(value, node, name);
      else requireJson(value, node, name, true);
    },
  };
}

/** `unevaluatedItems` or `unevaluatedProperties`, whose subschema `rest` is restated once references are linked. */
export function unevaluated(
  kind: "items" | "properties",
  rewrite: (node: SchemaNode, rest: SchemaNode, reader: Reader) => SchemaNode,
): Keyword {
  return {
    holds: "schemas",
    read(value, node, name, reader) {
      const rest = reader.subschema(value, node, name);
      node.unevaluated = [...(node.unevaluated ?? []), kind];
      reader.later(node, () => rewrite(node, rest, reader));
    },
  };
}

export const reference: Keyword = {
  read(value, node, name, reader) {
    reader.refer(node, name, readString(value, node, name));
  },
};

export const definitions: Keyword = {
  holds: "named schemas",
  read(value, node, name, reader) {
    readEntries(value, node, name);
    reader.define(node, name);
  },
};
