import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { applicable } from "../structure/parts.js";
import {
  type Discriminator,
  discriminate,
  discriminatorName,
  leavesOf,
  tagsOf,
  unionsOf,
} from "../structure/unions.js";
import type { Position, Reach } from "./positions.js";

/**
 * A position split by a discriminator. A branch for another tag does not apply to an object, so what it declares
 * is not declared there.
 */
export interface Cases {
  readonly discriminator: string;
  /** By the `jsonKey` of each of the writer's tags. */
  readonly tagged: ReadonlyMap<string, { value: ExactValue; position: Position }>;
  /** For objects with any other tag, or none. */
  readonly otherwise: Position;
}

export function casesOf({ sure, maybe, reader }: Reach): Cases | undefined {
  const leaves = unionsOf(applicable([...sure, ...maybe])).flatMap(({ branches }) => leavesOf(branches));
  const name = discriminatorName(leaves);
  if (name === undefined) return undefined;

  const indexes = new Map<readonly SchemaNode[], Discriminator>();
  const branchesFor = (key: string, branches: readonly SchemaNode[]): readonly SchemaNode[] => {
    if (branches.length === 0) return branches;
    const index = indexes.get(branches) ?? discriminate(leavesOf(branches), name);
    indexes.set(branches, index);
    return [...(index.tagged.get(key) ?? []), ...index.untagged];
  };
  const tagged = new Map<string, { value: ExactValue; position: Position }>();
  for (const value of leaves.flatMap((leaf) => tagsOf(leaf).get(name) ?? [])) {
    const key = jsonKey(value);
    tagged.set(key, { value, position: { sure, maybe, reader, choice: (branches) => branchesFor(key, branches) } });
  }
  return { discriminator: name, tagged, otherwise: { sure, maybe, reader, choice: (branches) => branches } };
}
