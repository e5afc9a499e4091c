import { isJsonObject, type JsonValue } from "../../json/value.js";
import { ANY, indexOf, type Path } from "../../operations/path.js";
import { applicable, nestedChildren, type SchemaNode } from "../../schema/node.js";
import { childSchemas, patternsOf } from "../../view/children.js";
import { declaredBy, mentionedNames } from "../../view/declared.js";
import { ANYTHING, every, NOTHING, schema } from "./preimage/logic.js";

/**
 * For each object in a document that has a key which no subschema at its path declares, a schema that forbids all such
 * keys there. Unlike the assumption behind a `conditional` verdict, this takes in objects that declare no key at all.
 */
export function bansOnUndeclared(root: SchemaNode, document: JsonValue): SchemaNode[] {
  const bans: SchemaNode[] = [];
  const queue: [readonly SchemaNode[], JsonValue, Path][] = [[[root], document, []]];
  for (const [given, value, path] of queue) {
    const nodes = applicable(given);
    // A listed object declares all that is in it.
    if (typeof value !== "object" || value === null || nodes.some(listsContainers)) continue;
    const [names, declares] = [mentionedNames(nodes), declaredBy(nodes)];
    if (isJsonObject(value) && !Object.keys(value).every(declares) && !nodes.some(limitsKeys)) {
      const [properties, patternProperties] = [[...names], patternsOf(nodes)].map(
        (keys) => new Map(keys.map((key) => [key, ANYTHING])),
      );
      bans.push(every(path, schema({ properties, patternProperties, additionalProperties: NOTHING })));
      continue;
    }
    for (const [key, child] of Object.entries(value)) {
      const isNamed = isJsonObject(value) && names.has(key) && key !== ANY && indexOf(key) === undefined;
      queue.push(
        isNamed
          ? [childSchemas(nodes, key), child, [...path, key]]
          : [nodes.flatMap(nestedChildren), child, [...path, ANY]],
      );
    }
  }
  return bans;
}

const listsContainers = ({ values }: SchemaNode): boolean =>
  values?.some((value) => Array.isArray(value) || isJsonObject(value)) === true;

/** Such an object may need keys that have no name in the schema. */
const limitsKeys = (node: SchemaNode): boolean =>
  (node.minProperties ?? node.maxProperties ?? node.propertyNames) !== undefined;
