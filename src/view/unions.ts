import { hasConstraints, type SchemaNode } from "../schema/node.js";
import { ANY_TYPE, OBJECT } from "../schema/types.js";
import { linksOf, target, typesOf } from "./parts.js";

export interface Union {
  readonly holder: SchemaNode;
  readonly keyword: "anyOf" | "oneOf";
  readonly branches: readonly SchemaNode[];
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

/** The leaves of a union that may be objects. */
export function objectsOf({ branches }: Pick<Union, "branches">): SchemaNode[] {
  return leavesOf(branches).filter((leaf) => typesOf(leaf) & OBJECT);
}
