import { gather, leadingTo } from "../../collections/groups.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import type { Obligation } from "../rules/obligation.js";
import type { Split, Subgoal } from "./subgoal.js";

/**
 * Asks some obligations of every value that reaches their subgoals, by any way at all. Paths stop at recursion and at
 * much-used definitions, so a break that only a further use shows would otherwise hide behind the listed ones.
 */
export function demandEverywhere(
  root: Subgoal,
  obligations: ReadonlyMap<Subgoal, readonly Obligation[]>,
  edgesOf: (subgoal: Subgoal) => Split["edges"],
): SchemaNode {
  const below = (subgoal: Subgoal): Subgoal[] => edgesOf(subgoal).map(({ to }) => to);
  const subgoals = new Set([root]);
  for (const subgoal of subgoals) for (const to of below(subgoal)) subgoals.add(to);
  const leading = leadingTo(obligations.keys(), subgoals, below);

  const nodes = new Map([...leading].map((subgoal) => [subgoal, derive(subgoal.reader)]));
  for (const [subgoal, node] of nodes) {
    const demands = gather(edgesOf(subgoal), ({ to, demand }) => {
      const inner = nodes.get(to);
      return inner ? demand(inner) : [];
    });
    node.allOf = [...(obligations.get(subgoal) ?? []).map(({ schema }) => schema), ...demands];
  }
  return nodes.get(root) as SchemaNode;
}
