import { gather, leadingTo } from "../../../collections/groups.js";
import { ANY, indexOf, type Path, prefixesOf } from "../../../operations/path.js";
import { applicable, linksOf, nestedChildren, propertyNamesOf, type SchemaNode } from "../../../schema/node.js";
import { ARRAY, OBJECT } from "../../../schema/types.js";
import { childSchemas, longestPrefix, patternsOf } from "../../../view/children.js";
import { choicesOf } from "../../../view/choices.js";
import { declaredBy } from "../../../view/declared.js";
import { conjuncts, keyOf, typesOf } from "../../../view/parts.js";
import { allSchemasAt } from "../places.js";
import { ANYTHING, and, every, member, NOTHING, or, schema, when } from "../preimage/logic.js";

// Demands on the values of a valid document, which depend on the branches that each value is in.

/** The subschemas that may apply to the same value as a node. Each is a part of it, or applies where it is met. */
export const partsAndOptions = (node: SchemaNode): SchemaNode[] => [...linksOf(node), ...optionsOf(node)];
export const optionsOf = (node: SchemaNode): SchemaNode[] => choicesOf(node).flatMap(({ options }) => options);

/** The nodes from which a way through `partsAndOptions`, members and items leads to one that passes the test. */
export function leadingFrom(root: SchemaNode, test: (node: SchemaNode) => boolean): Set<SchemaNode> {
  const childrenOf = (node: SchemaNode): SchemaNode[] => [...partsAndOptions(node), ...nestedChildren(node)];
  const nodes = applicable([root], childrenOf);
  return leadingTo(nodes.filter(test), nodes, childrenOf);
}

/** Each value meets the demands of the subschemas that apply to it, at any depth, or only along some `paths`. */
export function whereDescribed(
  root: SchemaNode,
  demands: ReadonlyMap<SchemaNode, SchemaNode>,
  paths?: readonly Path[],
): SchemaNode {
  if (demands.size === 0) return ANYTHING;
  const prefixes = paths?.flatMap(prefixesOf);
  const along = prefixes && new Set(prefixes.flatMap((path) => allSchemasAt([root], path)));
  const leading = [...leadingFrom(root, (node) => demands.has(node))];
  const copies = new Map(
    leading.filter((node) => !along || !node.source || along.has(node)).map((node) => [node, schema()]),
  );
  const copyOf = (node: SchemaNode): SchemaNode => copies.get(node) ?? ANYTHING;
  const each = (map?: ReadonlyMap<string, SchemaNode>) =>
    map && new Map([...map].map(([key, child]) => [key, copyOf(child)]));
  for (const [node, copy] of copies) {
    const children = schema({
      properties: each(node.properties),
      patternProperties: each(node.patternProperties),
      additionalProperties: node.additionalProperties && copyOf(node.additionalProperties),
      prefixItems: node.prefixItems?.map(copyOf),
      items: node.items && copyOf(node.items),
    });
    const options = optionsOf(node).map((option) => when(option, copyOf(option)));
    copy.ref = and(demands.get(node) ?? ANYTHING, children, ...linksOf(node).map(copyOf), ...options);
  }
  return copyOf(root);
}

/** Each object or list at the path meets the demand, unless a subschema that applies to it passes the test. */
export function unlessDescribed(
  root: SchemaNode,
  path: Path,
  test: (node: SchemaNode) => boolean,
  demand: SchemaNode,
): SchemaNode {
  const known = new Map<string, SchemaNode>();
  const visit = (given: readonly SchemaNode[], depth: number): SchemaNode => {
    const key = `${depth} ${keyOf(given)}`;
    if (!known.has(key)) known.set(key, work(given, depth));
    return known.get(key) as SchemaNode;
  };
  const work = (given: readonly SchemaNode[], depth: number): SchemaNode => {
    const [nodes, rest] = [conjuncts(given), path.slice(depth)];
    const isMoot = (some: readonly SchemaNode[]): boolean => !(typesOf(...some) & (OBJECT | ARRAY));
    const mayPass = (some: readonly SchemaNode[]): boolean => isMoot(some) || allSchemasAt(some, rest).some(test);
    if (isMoot(given)) return ANYTHING;
    if (!mayPass(given)) return every(rest, demand);
    const [key] = rest;
    const own =
      key === undefined ? (nodes.some(test) ? ANYTHING : demand) : below(nodes, key, (each) => visit(each, depth + 1));
    const choices = gather(nodes, choicesOf).map(({ options }) => {
      const live = options.filter((option) => mayPass([option]));
      if (options.every((option) => live.includes(option) && visit([option], depth) === ANYTHING)) return ANYTHING;
      return or(...live.map((option) => and(option, visit([option], depth))));
    });
    const affirmed = gather(nodes, (node) => node.not?.not).map((node) => visit([node], depth));
    return or(own, ...choices, ...affirmed);
  };
  return visit([root], 0);
}

export const declares =
  (name: string) =>
  (node: SchemaNode): boolean =>
    node.properties?.has(name) || declaredBy([node])(name);

/** The documents in which each value at the path has a name that its own branch declares, unless none declares any. */
export function declaredAt(root: SchemaNode, path: Path): SchemaNode {
  const [name = ANY, owner] = [path.at(-1), path.slice(0, -1)];
  if (name === ANY || !allSchemasAt([root], owner).some(({ properties }) => properties?.size)) return ANYTHING;
  return unlessDescribed(root, owner, declares(name), member(name, NOTHING));
}

/** Asks of each child that the key names what `inner` makes of its subschemas. */
function below(nodes: readonly SchemaNode[], key: string, inner: (children: SchemaNode[]) => SchemaNode): SchemaNode {
  const [types, index] = [typesOf(...nodes), indexOf(key)];
  const at = (segment: string | number): SchemaNode => inner(childSchemas(nodes, segment));
  const ofObjects = (): SchemaNode => {
    if (key !== ANY) return member(key, at(key));
    const matching = (pattern: string) => inner(gather(nodes, (node) => node.patternProperties?.get(pattern)));
    return schema({
      properties: new Map([...propertyNamesOf(nodes)].map((name) => [name, at(name)])),
      patternProperties: new Map(patternsOf(nodes).map((pattern) => [pattern, matching(pattern)])),
      additionalProperties: inner(gather(nodes, (node) => node.additionalProperties)),
    });
  };
  const ofLists = (): SchemaNode => {
    if (index !== undefined) return schema({ prefixItems: [...Array(index).fill(ANYTHING), at(index)] });
    const prefixItems = Array.from({ length: longestPrefix(nodes) }, (_, each) => at(each));
    const items = at(prefixItems.length);
    return key !== ANY || and(items, ...prefixItems) === ANYTHING ? ANYTHING : schema({ prefixItems, items });
  };
  return and(types & OBJECT ? ofObjects() : ANYTHING, types & ARRAY ? ofLists() : ANYTHING);
}
