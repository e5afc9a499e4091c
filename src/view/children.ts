import { matchesPattern } from "../automata/matcher.js";
import { append, distinct, gather } from "../collections/groups.js";
import type { Segment } from "../json/pointer.js";
import { type SchemaNode, subschemasOf } from "../schema/node.js";

/** The subschemas that one node's own keywords apply to the member of this name. */
export function memberSchemas(node: SchemaNode, name: string): SchemaNode[] {
  const declared = node.properties?.get(name);
  const schemas = declared ? [declared] : [];
  node.patternProperties?.forEach((schema, pattern) => {
    if (matchesPattern(pattern, name)) schemas.push(schema);
  });
  return schemas.length === 0 && node.additionalProperties ? [node.additionalProperties] : schemas;
}

/** The subschemas that one node's own keywords apply to the item at this index. */
export function itemSchemas(node: SchemaNode, index: number): SchemaNode[] {
  const schema = node.prefixItems?.[index] ?? node.items;
  return schema ? [schema] : [];
}

/** The subschemas that several nodes apply to a member or an item. */
export function childSchemas(nodes: readonly SchemaNode[], segment: Segment): SchemaNode[] {
  return gather(nodes, (node) =>
    typeof segment === "number" ? itemSchemas(node, segment) : memberSchemas(node, segment),
  );
}

/** The subschema for the members or items that a node does not name, as its author wrote it: `unevaluated*` counts. */
export function restOf(node: SchemaNode, field: "additionalProperties" | "items"): SchemaNode | undefined {
  if (node[field] || !node.unevaluated) return node[field];
  const keyword = field === "items" ? "unevaluatedItems" : "unevaluatedProperties";
  const rewritten = new Set(node.allOf?.filter((part) => !part.source));
  for (const part of rewritten) {
    for (const child of subschemasOf(part)) {
      if (!child.source) rewritten.add(child);
      else if (child.parent === node && child.keyword === keyword) return child;
    }
  }
  return undefined;
}

/** Whether the node's `properties` or `patternProperties` cover the name. */
export function covers(node: SchemaNode, name: string): boolean {
  if (node.properties?.has(name)) return true;
  return node.patternProperties !== undefined && patternsOf([node]).some((pattern) => matchesPattern(pattern, name));
}

/** The distinct keys of the nodes' `patternProperties`. */
export function patternsOf(nodes: readonly SchemaNode[]): string[] {
  return distinct(gather(nodes, ({ patternProperties }) => patternProperties && [...patternProperties.keys()]));
}

export function longestPrefix(nodes: readonly SchemaNode[]): number {
  return nodes.reduce((longest, node) => Math.max(longest, node.prefixItems?.length ?? 0), 0);
}

/** Looks up `memberSchemas` across many nodes, in a time that does not grow with those that say nothing of a name. */
export function memberIndex(nodes: readonly SchemaNode[]): (name: string) => SchemaNode[] {
  if (nodes.length <= 4) return (name) => childSchemas(nodes, name);
  const general: SchemaNode[] = [];
  const byName = new Map<string, SchemaNode[]>();
  for (const node of nodes) {
    if (node.patternProperties || node.additionalProperties?.types) general.push(node);
    else for (const [name, schema] of node.properties ?? []) append(byName, name, schema);
  }
  return (name) => [...(byName.get(name) ?? []), ...childSchemas(general, name)];
}
