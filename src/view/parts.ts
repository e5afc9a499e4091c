import { oncePer } from "../collections/once.js";
import { jsonEqual, jsonKey } from "../json/equal.js";
import type { ExactValue } from "../json/value.js";
import { applicable, hasConstraints, linksOf, type SchemaNode } from "../schema/node.js";
import { ANY_TYPE, NO_TYPE, type TypeSet, typeOf } from "../schema/types.js";

// What can be read off a schema without solving it. A list of nodes stands for the values that meet all of them.

/** The nodes that a value must meet: these, and what they reach through `$ref` and `allOf`. */
export function conjuncts(nodes: readonly SchemaNode[]): readonly SchemaNode[] {
  return nodes.some(hasLinks) ? applicable(nodes, linksOf) : nodes;
}

function hasLinks({ ref, allOf }: SchemaNode): boolean {
  return ref !== undefined || allOf !== undefined;
}

export { linksOf };

/** Whether a node asserts anything besides what it links to. */
export function assertsItself(node: SchemaNode): boolean {
  return node.types !== ANY_TYPE || hasConstraints(node) || (node.anyOf ?? node.oneOf) !== undefined;
}

export function acceptsAll(node: SchemaNode): boolean {
  return !conjuncts([node]).some(assertsItself);
}

/** The schema that a node stands for, past any bare `$ref` or single `allOf`. */
export function target(node: SchemaNode): SchemaNode {
  const links = linksOf(node);
  return links.length === 1 && !assertsItself(node) ? target(links[0] as SchemaNode) : node;
}

/** At least the types of the values that meet all the nodes. */
export function typesOf(...nodes: readonly SchemaNode[]): TypeSet {
  let types = ANY_TYPE;
  for (const node of nodes) {
    const isPlain = (node.values ?? node.ref ?? node.allOf ?? node.anyOf ?? node.oneOf ?? node.not) === undefined;
    types &= isPlain ? node.types : combinedTypes(node);
  }
  return types;
}

const combinedTypes = oncePer((node: SchemaNode): TypeSet => {
  let types = linksOf(node).reduce((all, link) => all & typesOf(link), node.types);
  if (node.values) types &= node.values.reduce<TypeSet>((any, value) => any | typeOf(value), NO_TYPE);
  if (node.anyOf) types &= node.anyOf.reduce(orTypesOf, NO_TYPE);
  if (node.oneOf) types &= node.oneOf.reduce(orTypesOf, NO_TYPE);
  return node.not && acceptsAll(node.not) ? NO_TYPE : types;
});

function orTypesOf(types: TypeSet, branch: SchemaNode): TypeSet {
  return types | typesOf(branch);
}

/** At least the values that meet all the nodes, where an `enum` or `const` lists them. */
export function listedValues(nodes: readonly SchemaNode[]): readonly ExactValue[] | undefined {
  return conjuncts(nodes).find((node) => node.values !== undefined)?.values;
}

/** Each value once, in the order of their first mentions. */
export function distinctValues<Value extends ExactValue>(values: readonly Value[]): Value[] {
  return values.length < 2 ? [...values] : [...new Map(values.map((value) => [jsonKey(value), value])).values()];
}

/** The name that a schema has under `$defs` or `definitions`. */
export function definitionName({ parent, keyword, member }: SchemaNode): string | undefined {
  // A place that a pointer led to has one step for each segment.
  const [container, name] = member === undefined ? [parent?.member ?? parent?.keyword, keyword] : [keyword, member];
  return container === "$defs" || container === "definitions" ? String(name) : undefined;
}

export function hasSameText(a: SchemaNode, b: SchemaNode): boolean {
  return jsonEqual(a.source ?? null, b.source ?? null);
}

/** The same for the same nodes in any order. There are finitely many, so a walk that keeps them ends. */
export function setKeyOf(nodes: readonly SchemaNode[]): string {
  return [...new Set(nodes.map((node) => node.id))].sort().join();
}

/** Identifies a list of nodes, for memo tables. */
export function keyOf(nodes: readonly SchemaNode[]): string {
  return nodes.length === 1 ? String(nodes[0]?.id) : nodes.map((node) => node.id).join();
}

export function requires(node: SchemaNode, name: string): boolean {
  return conjuncts([node]).some((part) => part.required?.includes(name));
}

/** Whether one of the nodes allows no members but those that it names. */
export function isClosed(nodes: readonly SchemaNode[]): boolean {
  return nodes.some((node) => node.additionalProperties?.types === NO_TYPE);
}
