import type { SchemaNode } from "../../../schema/node.js";
import { leavesOf, unionsOf } from "../../../view/unions.js";
import type { Aligned } from "../../align/align.js";
import { hasWatchedAnnotation } from "../../align/annotations.js";
import { mayShareValues, type Pair } from "../../align/pair.js";
import type { Edge } from "../../align/paths.js";
import type { Planner } from "./planner.js";
import { isAmong, type Nodes } from "./reading.js";

export type CaseEdge = Pick<Edge<Pair>, "to" | "tags">;

const unionsIn = (parts: Nodes): SchemaNode[][] =>
  unionsOf(parts).map(({ branches }) => leavesOf(branches, hasWatchedAnnotation));

/** All the branches of the unions that have one of these. */
export const unionsWith = (branches: Nodes, parts: Nodes): Nodes =>
  unionsIn(parts).flatMap((union) => (union.some((leaf) => isAmong(leaf, branches)) ? union : []));

/**
 * The alignment pairs branches by the names that they share, and a small one whose field is renamed shares none. Such
 * a branch is paired with the one in its position, unless that is another's partner or has another tag.
 */
export function casesOf({ old, next, edges }: Aligned, { solver }: Planner): CaseEdge[] {
  let cases: CaseEdge[] = edges.filter(({ segment }) => segment === undefined);
  const [before, after] = [unionsIn(old), unionsIn(next)];
  for (const [position, ours] of before.length === after.length ? before.entries() : []) {
    const theirs = after[position] as SchemaNode[];
    for (const [index, from] of ours.length === theirs.length ? ours.entries() : []) {
      const to = theirs[index] as SchemaNode;
      const isOthers = ours.some((leaf) => solver.same(leaf, to)) || theirs.some((leaf) => solver.same(leaf, from));
      if (isOthers || !mayShareValues([from], to)) continue;
      const edge = cases.find((each) => isAmong(from, each.to.old));
      const partner = edge && !edge.to.isPart && edge.to.next.find((node) => isAmong(node, theirs));
      // A branch that an old one has the shape of is that one's.
      if (partner && !ours.some((leaf) => solver.same(leaf, partner))) continue;
      if (cases.some((each) => each !== edge && isAmong(to, each.to.next))) continue;
      cases = [
        ...cases.filter((each) => each !== edge),
        { to: { old: [from], next: [to], around: next }, tags: edge?.tags },
      ];
    }
  }
  return cases;
}
