import { InputError } from "../json/input-error.js";
import { appendPointer } from "../json/pointer.js";
import { propertyNamesOf, type SchemaNode } from "../schema/node.js";
import { ARRAY, NO_TYPE, OBJECT } from "../schema/types.js";
import { alternativesOf } from "../view/alternatives.js";
import { childSchemas, longestPrefix } from "../view/children.js";
import { setKeyOf } from "../view/parts.js";

/** Throws unless a schema names every key that a value of it may have. */
export function requireClosed(name: string, node: SchemaNode): void {
  const path = findOpenObject(node);
  if (path === undefined) return;
  throw new InputError(
    `it is consequential, but its ${name} schema lets undeclared keys in at ${path || "its root"}. ` +
      'Give that place a "type", and "additionalProperties": false if it is an object.',
  );
}

/** The path of a place in a payload that may hold an object with keys that the schema never named, if there is one. */
function findOpenObject(root: SchemaNode): string | undefined {
  const places = new Map([[setKeyOf([root]), { schemas: [root], path: "" }]]);
  function enqueue(schemas: SchemaNode[], path: string): void {
    const key = setKeyOf(schemas);
    if (!places.has(key)) places.set(key, { schemas, path });
  }
  for (const { schemas, path } of places.values()) {
    for (const { nodes, types, values } of alternativesOf(schemas, true)) {
      if (values !== undefined) continue;
      if (types & OBJECT) {
        const closing = nodes.find(({ additionalProperties }) => additionalProperties?.types === NO_TYPE);
        if (closing === undefined) return path;
        for (const name of propertyNamesOf(nodes)) enqueue(childSchemas(nodes, name), appendPointer(path, name));
        for (const pattern of closing.patternProperties?.keys() ?? []) {
          enqueue(
            nodes.flatMap((node) => node.patternProperties?.get(pattern) ?? []),
            `${path}/*`,
          );
        }
      }
      if (types & ARRAY) {
        const tail = longestPrefix(nodes);
        const maxItems = Math.min(...nodes.map((node) => node.maxItems ?? Infinity));
        for (let index = 0; index <= tail && index < maxItems; index++) {
          enqueue(childSchemas(nodes, index), `${path}/${index < tail ? index : "*"}`);
        }
      }
    }
  }
  return undefined;
}
