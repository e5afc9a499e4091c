import { requireJson } from "../non-json.js";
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
