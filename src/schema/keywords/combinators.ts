import { requireJson } from "../non-json.js";
import { invalid, type Keyword, readEntries, readList, readString } from "./keyword.js";

export function combinator(field: "allOf" | "anyOf" | "oneOf"): Keyword {
  return {
    holds: "schemas",
    read(value, node, name, reader) {
      const schemas = readList(value, node, name, reader);
      if (schemas.length === 0) throw invalid(node, name, "a list of at least one schema");
      node[field] = schemas;
    },
  };
}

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
