import { derive, type SchemaNode } from "../../schema/node.js";
import { append } from "../../view/groups.js";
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
  const parents = new Map<Subgoal, Subgoal[]>();
  const subgoals = new Set([root]);
  for (const subgoal of subgoals) {
    for (const { to } of edgesOf(subgoal)) {
      append(parents, to, subgoal);
      subgoals.add(to);
    }
  }
  const leading = new Set(obligations.keys());
  for (const subgoal of leading) for (const parent of parents.get(subgoal) ?? []) leading.add(parent);

  const nodes = new Map([...leading].map((subgoal) => [subgoal, derive(subgoal.reader)]));
  for (const [subgoal, node] of nodes) {
    const below = edgesOf(subgoal).flatMap(({ to, demand }) => {
      const inner = nodes.get(to);
      return inner ? demand(inner) : [];
    });
    node.allOf = [...(obligations.get(subgoal) ?? []).map(({ schema }) => schema), ...below];
  }
  return nodes.get(root) as SchemaNode;
}
