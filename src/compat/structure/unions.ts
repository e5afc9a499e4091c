import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { ANY_TYPE, OBJECT } from "../../schema/types.js";
import { append } from "./children.js";
import { conjuncts, hasConstraints, linksOf, listedValues, target, typesOf } from "./parts.js";

export interface Union {
  readonly holder: SchemaNode;
  readonly keyword: "anyOf" | "oneOf";
  readonly branches: readonly SchemaNode[];
}

/** Sorts a union's object branches by their *tag*: the values that each lists for the property `name`. */
export interface Discriminator {
  readonly name: string;
  /** Keyed by `jsonKey`. */
  readonly tagged: ReadonlyMap<string, readonly SchemaNode[]>;
  readonly untagged: readonly SchemaNode[];
}

export function unionsOf(nodes: readonly SchemaNode[]): Union[] {
  const unions: Union[] = [];
  for (const holder of nodes) {
    if (holder.anyOf) unions.push({ holder, keyword: "anyOf", branches: holder.anyOf });
    if (holder.oneOf) unions.push({ holder, keyword: "oneOf", branches: holder.oneOf });
  }
  return unions;
}

/** The branches, with each that is nothing but another union replaced by that one's branches. */
export function leavesOf(branches: readonly SchemaNode[], isKept = (_branch: SchemaNode) => false): SchemaNode[] {
  const leaves: SchemaNode[] = [];
  const all = new Set(branches);
  for (const branch of all) {
    const node = target(branch);
    const inner = node.anyOf && node.oneOf ? undefined : (node.anyOf ?? node.oneOf);
    if (inner && node.types === ANY_TYPE && !hasConstraints(node) && linksOf(node).length === 0 && !isKept(branch)) {
      for (const nested of inner) all.add(nested);
    } else {
      leaves.push(branch);
    }
  }
  return leaves;
}

const knownTags = new WeakMap<SchemaNode, Map<string, readonly ExactValue[]>>();

/** The properties for which a schema lists the values. */
export function tagsOf(node: SchemaNode): ReadonlyMap<string, readonly ExactValue[]> {
  let tags = knownTags.get(node);
  if (tags) return tags;
  tags = new Map();
  knownTags.set(node, tags);
  for (const part of conjuncts([node])) {
    for (const [name, schema] of part.properties ?? []) {
      const values = listedValues([schema]);
      if (values && values.length < (tags.get(name)?.length ?? Infinity)) tags.set(name, values);
    }
  }
  return tags;
}

/** The property whose tags tell the most branches apart, if any does. */
export function discriminatorName(leaves: readonly SchemaNode[]): string | undefined {
  const distinct = new Map<string, Set<string>>();
  for (const leaf of leaves) {
    for (const [name, values] of tagsOf(leaf)) {
      distinct.set(name, (distinct.get(name) ?? new Set<string>()).add(values.map(jsonKey).sort().join()));
    }
  }
  let best: string | undefined;
  let most = 1;
  for (const [name, { size }] of distinct) {
    if (size > most || (size === most && best !== undefined && name < best)) [best, most] = [name, size];
  }
  return best;
}

export function discriminate(leaves: readonly SchemaNode[], name: string): Discriminator {
  const tagged = new Map<string, SchemaNode[]>();
  const untagged: SchemaNode[] = [];
  for (const leaf of leaves) {
    if (!(typesOf(leaf) & OBJECT)) continue;
    const values = tagsOf(leaf).get(name);
    if (values) for (const value of values) append(tagged, jsonKey(value), leaf);
    else untagged.push(leaf);
  }
  return { name, tagged, untagged };
}

export function requires(node: SchemaNode, name: string): boolean {
  return conjuncts([node]).some((part) => part.required?.includes(name));
}
