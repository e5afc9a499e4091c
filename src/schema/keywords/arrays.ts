import { invalid, type Keyword, listIn, readFlag } from "./keyword.js";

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
    if (readFlag(value, node, name)) node.uniqueItems = true;
  },
};
