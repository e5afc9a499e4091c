import { append } from "../collections/groups.js";
import { oncePer } from "../collections/once.js";
import { jsonKey } from "../json/equal.js";
import type { ExactValue } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import { OBJECT } from "../schema/types.js";
import { conjuncts, listedValues, typesOf } from "./parts.js";

// A *discriminator* is the property that tells the branches of a union apart. A *tag* is a value of it.

/** For each of some properties, the values that it may have. */
export type Tags = ReadonlyMap<string, readonly ExactValue[]>;

/** A union's object branches, sorted by the tags that each lists for the property `name`. */
export interface Discriminator {
  readonly name: string;
  /** Keyed by `jsonKey`. */
  readonly tagged: ReadonlyMap<string, readonly SchemaNode[]>;
  readonly untagged: readonly SchemaNode[];
}

/** The properties for which a schema lists the values, each with its shortest list. */
export const tagsOf = oncePer((node: SchemaNode): Tags => {
  const tags = new Map<string, readonly ExactValue[]>();
  for (const part of conjuncts([node])) {
    for (const [name, schema] of part.properties ?? []) {
      const values = listedValues([schema]);
      if (values && values.length < (tags.get(name)?.length ?? Infinity)) tags.set(name, values);
    }
  }
  return tags;
});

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

/** The properties that have one possible value, each with that value. */
export function constantsOf(node: SchemaNode): string {
  const constants = [...tagsOf(node)].filter(([, values]) => values.length === 1);
  return constants
    .map(([name, values]) => `${name}=${values.map(jsonKey)}`)
    .sort()
    .join();
}
