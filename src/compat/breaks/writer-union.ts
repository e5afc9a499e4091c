import type { SchemaNode } from "../../schema/node.js";
import { NO_TYPE, OBJECT } from "../../schema/types.js";
import { requires, typesOf } from "../../view/parts.js";
import { discriminatorName } from "../../view/tags.js";
import { leavesOf, type Union, unionsOf } from "../../view/unions.js";
import { pairBranches } from "../align/branches.js";
import { isSwitch } from "../align/switches.js";
import { STEPS_PER_BRANCH } from "../prover.js";
import type { Splitting } from "./subgoal.js";

/** The writer's other version of a reader's union, or `same` where the writer has that very union. */
export function writerUnionFor(
  union: Union,
  { parts, readerParts, solver, prover }: Splitting,
): Union | "same" | undefined {
  const implies = (written: Union, read: Union): boolean =>
    (written.keyword === read.keyword || read.keyword === "anyOf") &&
    written.branches.length === read.branches.length &&
    written.branches.every((branch, index) => solver.same(branch, read.branches[index] as SchemaNode));
  const all = unionsOf(parts);
  if (all.some((written) => implies(written, union))) return "same";
  const others = unionsOf(readerParts);
  prover.spend(all.length * others.length);
  const changed = all.filter((written) => !others.some((read) => implies(written, read)));
  if (changed.length < 2) return changed[0];
  const leaves = leavesOf(union.branches);
  const paired = changed.map(({ branches }) => {
    const written = leavesOf(branches);
    prover.spend(STEPS_PER_BRANCH * (written.length + leaves.length));
    return prover.exhausted ? 0 : pairBranches(written, leaves, solver).partners.size;
  });
  return changed[paired.indexOf(Math.max(...paired))];
}

/** Whether types and a required discriminator show, with no search, that no value meets two of the branches. */
export function isPlainlyDisjoint(leaves: readonly SchemaNode[]): boolean {
  let seen = NO_TYPE;
  for (const leaf of leaves) {
    if (seen & typesOf(leaf) & ~OBJECT) return false;
    seen |= typesOf(leaf);
  }
  const objects = leaves.filter((leaf) => typesOf(leaf) & OBJECT);
  if (objects.length < 2) return true;
  const name = discriminatorName(objects);
  return name !== undefined && isSwitch({ branches: objects }, name) && objects.every((leaf) => requires(leaf, name));
}
