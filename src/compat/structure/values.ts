import type { ExactValue } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { BOOLEAN, NULL } from "../../schema/types.js";
import { conjuncts, listedValues, typesOf } from "./parts.js";
import { leavesOf, unionsOf } from "./unions.js";

/** At least the values that meet all the nodes, where they are few enough to list: in an `enum`, or a union of them. */
export function possibleValues(nodes: readonly SchemaNode[]): readonly ExactValue[] | undefined {
  const own = ownValues(nodes);
  if (own) return own;
  for (const { branches } of unionsOf(conjuncts(nodes))) {
    const lists = leavesOf(branches).map((leaf) => ownValues([leaf]));
    if (lists.every((values) => values !== undefined)) return lists.flat();
  }
  return undefined;
}

function ownValues(nodes: readonly SchemaNode[]): readonly ExactValue[] | undefined {
  const listed = listedValues(nodes);
  const types = typesOf(...nodes);
  if (listed || types & ~(NULL | BOOLEAN)) return listed;
  return [...(types & BOOLEAN ? [true, false] : []), ...(types & NULL ? [null] : [])];
}
