import { matchesPattern } from "../automata/matcher.js";
import { gather } from "../collections/groups.js";
import { isJsonObject } from "../json/value.js";
import { applicable, type SchemaNode } from "../schema/node.js";
import { NO_TYPE } from "../schema/types.js";
import { patternsOf } from "./children.js";
import { acceptsAll, typesOf } from "./parts.js";

/**
 * Every property name that the nodes mention. `required` and its like count: forbidding a writer a name that it
 * must send would leave it nothing to write, and prove any reader compatible.
 */
export function mentionedNames(nodes: readonly SchemaNode[]): Set<string> {
  const names = new Set<string>();
  const add = (more: Iterable<string> = []): void => {
    for (const name of more) names.add(name);
  };
  for (const node of nodes) {
    add(node.properties?.keys());
    add(node.required);
    add(node.dependentSchemas?.keys());
    for (const [name, needed] of node.dependentRequired ?? []) add([name, ...needed]);
  }
  return names;
}

/** Tells whether any of the nodes declares a name: outright, by a pattern, in a listed value or as a typed map does. */
export function declaredBy(nodes: readonly SchemaNode[]): (name: string) => boolean {
  if (nodes.some(typesTheRest)) return () => true;
  const names = mentionedNames(nodes);
  const patterns = patternsOf(nodes);
  for (const node of nodes) {
    for (const value of node.values ?? [])
      if (isJsonObject(value)) for (const name of Object.keys(value)) names.add(name);
  }
  for (const { values = [], pattern } of applicable(gather(nodes, (node) => node.propertyNames))) {
    for (const value of values) if (typeof value === "string") names.add(value);
    if (pattern !== undefined) patterns.push(pattern);
  }
  return (name) => names.has(name) || patterns.some((pattern) => matchesPattern(pattern, name));
}

/** Whether a node gives a type to the properties that it does not name, as a map does. */
function typesTheRest({ additionalProperties: rest }: SchemaNode): boolean {
  return rest !== undefined && typesOf(rest) !== NO_TYPE && !acceptsAll(rest);
}
