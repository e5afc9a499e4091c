import { rewriteUnevaluatedItems } from "../unevaluated/items.js";
import { invalid, type Keyword, listIn } from "./keyword.js";

export const prefixItems: Keyword = listIn("prefixItems");

export const items: Keyword = {
  holds: "schemas",
  read(value, node, name, reader) {
    if (Array.isArray(value)) {
      throw invalid(node, name, 'one schema in 2020-12; use "prefixItems" for a tuple, or name an earlier draft');
    }
    node.items = reader.subschema(value, node, name);
  },
};

/** Before 2020-12, a list under `items` is a tuple. */
export const itemsOrTuple: Keyword = {
  holds: "schemas",
  read(value, node, name, reader) {
    (Array.isArray(value) ? prefixItems : items).read(value, node, name, reader);
  },
};

export const additionalItems: Keyword = {
  holds: "schemas",
  read(value, node, name, reader) {
    const schema = reader.subschema(value, node, name);
    if (Array.isArray(node.source?.items)) node.items = schema;
  },
};

export const uniqueItems: Keyword = {
  read(value, node, name) {
    if (typeof value !== "boolean") throw invalid(node, name, "true or false");
    if (value) node.uniqueItems = true;
  },
};

/** An item that matches `contains` counts as evaluated only from 2020-12 on. */
export function unevaluatedItems(seesContains: boolean): Keyword {
  return {
    holds: "schemas",
    read(value, node, name, reader) {
      const schema = reader.subschema(value, node, name);
      node.unevaluated = [...(node.unevaluated ?? []), "items"];
      reader.later(node, () => rewriteUnevaluatedItems(node, schema, seesContains, reader));
    },
  };
}
