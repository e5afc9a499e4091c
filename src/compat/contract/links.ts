import type { Segment } from "../../json/pointer.js";
import type { SchemaNode } from "../../schema/node.js";
import { ARRAY, NO_TYPE, OBJECT, type TypeSet } from "../../schema/types.js";
import type { Solver } from "../../solver/solver.js";
import { itemSchemas, longestPrefix, propertyNamesOf } from "../structure/children.js";
import { pairBranches } from "../structure/pairing.js";
import { leavesOf, unionsOf } from "../structure/unions.js";
import { describeCase } from "../wording.js";
import { hasWatchedAnnotation } from "./annotations.js";
import type { Versions } from "./note.js";
import type { Link } from "./pairs.js";

/** The branches and consequences that both versions have. One that is gone altogether is the solver's to report. */
export function caseLinks(
  { old, next, around: outer }: Versions,
  whole: readonly SchemaNode[],
  solver: Solver,
): Link[] {
  const links: Link[] = [];
  const link = (from: SchemaNode | undefined, to: SchemaNode | undefined, label?: string): void => {
    if (!from || !to) return;
    const around = [...next, ...outer].filter((part) => part.properties ?? part.patternProperties ?? part.items);
    links.push({ old: [from], next: [to], around, label });
  };
  for (const { if: test, ifTrue, ifFalse, dependentSchemas } of old) {
    for (const [name, from] of dependentSchemas ?? [])
      for (const other of next) link(from, other.dependentSchemas?.get(name));
    if (!test) continue;
    const alike = next.filter((other) => other.if && solver.same(other.if, test));
    const twin = alike.find((other) => ifTrue && other.ifTrue && solver.same(other.ifTrue, ifTrue));
    const partner = twin ?? (alike.length === 1 ? alike[0] : undefined);
    link(ifTrue, partner?.ifTrue, partner && describeCase(test));
    link(ifFalse, partner?.ifFalse);
  }

  const leaves = (parts: readonly SchemaNode[]): SchemaNode[] =>
    unionsOf(parts).flatMap(({ branches }) => leavesOf(branches, hasWatchedAnnotation));
  const before = leaves(old);
  if (before.length === 0) return links;
  const after = leaves(next);
  const { partners, discriminator } = pairBranches(before, after.length > 0 ? after : whole, solver);
  for (const [from, to] of partners)
    link(from, to, discriminator === undefined ? undefined : describeCase(from, discriminator));
  return links;
}

/** The members and items that both versions describe, and that were edited. */
export function childLinks(
  { old, next, anywhere, around }: Versions,
  types: TypeSet,
  isEdited: (old: readonly SchemaNode[], next: readonly SchemaNode[]) => boolean,
): Link[] {
  const links: Link[] = [];
  const elsewhere = [...anywhere.slice(next.length), ...around];
  const link = (segment: Segment, select: (node: SchemaNode) => SchemaNode | undefined): void => {
    const [from, direct] = [selectFrom(old, select), selectFrom(next, select)];
    if (!isEdited(from, direct)) return;
    const indirect = selectFrom(elsewhere, select);
    if (direct.length > 0) links.push({ old: from, next: direct, around: indirect, segment });
    else if (indirect.length > 0) links.push({ old: from, next: indirect, around: [], segment });
  };
  if (types & OBJECT) {
    for (const name of propertyNamesOf(old)) link(name, (node) => node.properties?.get(name));
    for (const pattern of new Set(old.flatMap((node) => [...(node.patternProperties?.keys() ?? [])]))) {
      link("*", (node) => node.patternProperties?.get(pattern));
    }
    link("*", (node) => node.additionalProperties);
  }
  if (types & ARRAY) {
    const length = longestPrefix(old);
    for (let index = 0; index < length; index++) link(index, (node) => itemSchemas(node, index)[0]);
    link("*", (node) => node.items);
  }
  return links;
}

/** Leaves out `false`, which describes no value, and what a rewrite made, which no author wrote. */
function selectFrom(nodes: readonly SchemaNode[], select: (node: SchemaNode) => SchemaNode | undefined): SchemaNode[] {
  const children: SchemaNode[] = [];
  for (const node of nodes) {
    const child = select(node);
    if (node.source && child && child.types !== NO_TYPE) children.push(child);
  }
  return children;
}
