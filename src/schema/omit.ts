import { DIALECTS } from "./dialects.js";
import { type Assertions, applicable, linksOf, revise, type SchemaNode } from "./node.js";

/**
 * Takes the properties that are marked `readOnly` or `writeOnly` out of newly read nodes, with their `required`. One
 * part of an `allOf` often requires what another part marks, so a mark counts for all the parts. `omitted` keeps each
 * node's marked names for the nodes that are read later.
 */
export function omitProperties(
  nodes: readonly SchemaNode[],
  mark: string,
  omitted: Map<SchemaNode, readonly string[]>,
): void {
  const partsOf = (node: SchemaNode): SchemaNode[] => (node.ref || node.allOf ? applicable([node], linksOf) : [node]);
  for (const node of nodes) {
    for (const [name, schema] of node.properties ?? []) {
      const isMarked = partsOf(schema).some((part) => hasMark(part, mark));
      if (isMarked) omitted.set(node, [...(omitted.get(node) ?? []), name]);
    }
  }
  if (omitted.size === 0) return;
  const marked = nodes.map((node) => new Set(partsOf(node).flatMap((part) => omitted.get(part) ?? [])));
  marked.forEach((names, index) => {
    const node = nodes[index] as SchemaNode;
    if (names.size > 0) Object.assign(node, without(node, names, omitted, new Map()));
  });
}

/** Up to draft 7 and OpenAPI 3.0, a mark beside `$ref` counts no more than any other keyword there. */
function hasMark({ source, dialect = "2020-12" }: SchemaNode, mark: string): boolean {
  return source?.[mark] === true && !(source.$ref !== undefined && DIALECTS.get(dialect)?.legacy);
}

/** The node's fields without the names. Other schemas may share its parts, so those that name one are copied. */
function without(
  node: SchemaNode,
  names: ReadonlySet<string>,
  omitted: Map<SchemaNode, readonly string[]>,
  copies: Map<SchemaNode, SchemaNode>,
): Assertions {
  const hasName = ({ properties, required }: SchemaNode): boolean =>
    [...names].some((name) => properties?.has(name) || required?.includes(name));
  const copyOf = (part: SchemaNode): SchemaNode => {
    if (!applicable([part], linksOf).some(hasName)) return part;
    const copy = copies.get(part) ?? revise(part, without(part, names, omitted, copies));
    copies.set(part, copy);
    omitted.set(copy, [...names]);
    return copy;
  };
  const required = node.required?.filter((name) => !names.has(name));
  return {
    properties: node.properties && new Map([...node.properties].filter(([name]) => !names.has(name))),
    required: required?.length ? required : undefined,
    ref: node.ref && copyOf(node.ref),
    allOf: node.allOf?.map(copyOf),
  };
}
