import { distinct, gather } from "../../collections/groups.js";
import { remembered } from "../../collections/once.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { NO_TYPE } from "../../schema/types.js";
import { acceptsAll, conjuncts, keyOf, target, typesOf } from "../../view/parts.js";
import { leavesOf, unionsOf } from "../../view/unions.js";
import type { ChildStep } from "../align/steps.js";
import { type Prover, STEPS_PER_BRANCH } from "../prover.js";

/**
 * Works out what a writer says of the values that a step leads to. It reads through unions and ignores conditions,
 * so the result may allow too much. Like results are the same nodes, which lets a walk of a recursive schema end.
 */
export class Projector {
  private readonly made = new Map<string, SchemaNode>();

  constructor(private readonly prover: Prover) {}

  project(parts: readonly SchemaNode[], step: ChildStep, seen = new Map<SchemaNode, SchemaNode[]>()): SchemaNode[] {
    const found = gather(parts, (part) => step.select(part));
    for (const { holder, branches } of unionsOf(parts)) {
      this.prover.spend(STEPS_PER_BRANCH * branches.length);
      const options = branches
        .filter((branch) => typesOf(branch) & step.container)
        .map((branch) => {
          const node = target(branch);
          return remembered(seen, node, () => this.project(conjuncts([node]), step, seen));
        });
      if (options.some((option) => option.every(acceptsAll))) continue;
      const possible = options.filter((option) => typesOf(...option) !== NO_TYPE);
      const leaves = leavesOf(possible.map((option) => this.combine("allOf", option, holder)));
      found.push(this.combine("anyOf", leaves, holder));
    }
    return distinct(found.map(target));
  }

  private combine(keyword: "allOf" | "anyOf", nodes: readonly SchemaNode[], origin: SchemaNode): SchemaNode {
    const members = distinct(nodes.map(target)).sort((a, b) => a.id - b.id);
    const [first] = members;
    if (first === undefined) return derive(origin, { types: NO_TYPE });
    if (members.length === 1) return first;
    const key = keyword + keyOf(members);
    return remembered(this.made, key, () => derive(first, { [keyword]: members }));
  }
}
