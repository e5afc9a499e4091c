import { matchesPattern } from "../../automata/index.js";
import { isJsonObject } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { NO_TYPE, OBJECT } from "../../schema/types.js";
import { acceptsAll, applicable, linksOf, typesOf } from "../structure/parts.js";

/** The branches of a union that are in play. */
export type Choice = (branches: readonly SchemaNode[]) => readonly SchemaNode[];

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

/** Tells whether any of the writer's nodes declares a name: outright, by a pattern or in a listed value. */
export function declaredBy(nodes: readonly SchemaNode[]): (name: string) => boolean {
  const names = mentionedNames(nodes);
  const patterns = new Set(nodes.flatMap((node) => [...(node.patternProperties?.keys() ?? [])]));
  for (const node of nodes) {
    for (const value of node.values ?? [])
      if (isJsonObject(value)) for (const name of Object.keys(value)) names.add(name);
  }
  for (const { values = [], pattern } of applicable(nodes.flatMap((node) => node.propertyNames ?? []))) {
    for (const value of values) if (typeof value === "string") names.add(value);
    if (pattern !== undefined) patterns.add(pattern);
  }
  return (name) => names.has(name) || [...patterns].some((pattern) => matchesPattern(pattern, name));
}

/** Whether a node gives a type to the properties that it does not name, as a map does. */
export function typesTheRest({ additionalProperties: rest }: SchemaNode): boolean {
  return rest !== undefined && typesOf(rest) !== NO_TYPE && !acceptsAll(rest);
}

/** Whether the objects that meet a node have some declared properties, whichever branch they take. */
export function declaresSome(node: SchemaNode, choice: Choice, known = new Map<SchemaNode, boolean>()): boolean {
  if (node.properties?.size) return true;
  const declares = (child: SchemaNode | undefined): boolean =>
    child !== undefined && declaresSome(child, choice, known);
  const result =
    known.get(node) ??
    ([...linksOf(node), node.ifTrue, node.ifFalse].some(declares) ||
      [node.anyOf, node.oneOf].some((branches) => branches && allObjects(choice(branches), declares)));
  known.set(node, result);
  return result;
}

/** Whether some of the nodes admit objects, and all that do pass the test. */
export function allObjects(nodes: readonly SchemaNode[], test: (node: SchemaNode) => boolean): boolean {
  const objects = nodes.filter((node) => typesOf(node) & OBJECT);
  return objects.length > 0 && objects.every(test);
}
