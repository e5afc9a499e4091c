import { append, gather } from "../../collections/groups.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { OBJECT } from "../../schema/types.js";
import type { Solver } from "../../solver/solver.js";
import { target, typesOf } from "../../view/parts.js";
import { tagsOf } from "../../view/tags.js";
import { leavesOf, type Union, unionsOf } from "../../view/unions.js";
import { hasWatchedAnnotation } from "./annotations.js";
import { pairBranches } from "./branches.js";
import { branchMarks, markOf } from "./marks.js";
import { type EditTest, type FlatPair, mayShareValues, type PairStep } from "./pair.js";
import { caseOf } from "./steps.js";
import { isSwitch, testedName } from "./switches.js";

/** Enough solver steps for the smallest value of a branch. */
export const SAMPLE_STEPS = 20_000;

/** Pairs each old consequence with the new ones under its condition or an edit of it, or else with the whole value. */
export function conditionSteps(
  { old, next, around, switched }: FlatPair,
  solver: Solver,
  isEdited: EditTest,
): PairStep[] {
  if (!old.some((node) => node.if ?? node.dependentSchemas)) return [];
  const steps: PairStep[] = [];
  const follow = (from: SchemaNode[], to: SchemaNode[], step: Partial<PairStep> = {}, ...tags: SchemaNode[]): void => {
    if (from.length === 0 || !isEdited(from, to)) return;
    if (to.length > 0) steps.push({ old: from, next: to, around: [...next, ...around], ...step });
    else steps.push({ ...step, old: [...from, ...tags], next, around, isPart: true });
  };
  for (const name of new Set(gather(old, (node) => [...(node.dependentSchemas?.keys() ?? [])]))) {
    const under = (node: SchemaNode): SchemaNode | never[] => node.dependentSchemas?.get(name) ?? [];
    follow(gather(old, under), gather(next, under), { mark: name });
  }

  const byTest = (nodes: readonly SchemaNode[]): Map<number, SchemaNode[]> => {
    const groups = new Map<number, SchemaNode[]>();
    for (const node of nodes) if (node.if) append(groups, solver.shapeOf(node.if), node);
    return groups;
  };
  const [before, after] = [byTest(old), byTest(next)];
  const edited = gather(after, ([shape, nodes]) => (before.has(shape) ? [] : nodes));
  for (const [shape, owners] of before) {
    const test = owners[0]?.if as SchemaNode;
    if (switched?.includes(testedName(test) as string)) continue;
    const heirs = after.get(shape) ?? edited.filter((node) => mayShareValues([test], node.if as SchemaNode));
    const sides = (field: "ifTrue" | "ifFalse"): [SchemaNode[], SchemaNode[]] => [
      gather(owners, (node) => node[field]),
      gather(heirs, (node) => node[field]),
    ];
    const step = { mark: markOf(test), isPart: !after.has(shape), ...caseOf(test) };
    follow(...sides("ifTrue"), step, derive(test, { properties: target(test).properties }));
    follow(...sides("ifFalse"));
  }
  return steps;
}

/** Pairs each old branch with what takes its values now. One that nothing takes is the solver's to report. */
export function branchSteps({ old, next, around, switched }: FlatPair, solver: Solver, isEdited: EditTest): PairStep[] {
  const leaves = ({ branches }: Union): SchemaNode[] => leavesOf(branches, hasWatchedAnnotation);
  const before = gather(unionsOf(old), (union) =>
    switched?.some((name) => isSwitch(union, name))
      ? leaves(union).filter((leaf) => !(typesOf(leaf) & OBJECT))
      : leaves(union),
  );
  if (before.length === 0) return [];
  const after = gather(unionsOf(next), leaves);
  const { partners, discriminator } = pairBranches(before, after.length > 0 ? after : next.slice(0, 1), solver);
  const tagCount = (branch: SchemaNode): number => tagsOf(branch).get(discriminator as string)?.length ?? 0;
  const markOf = branchMarks(before);

  const heirsOf = (
    from: SchemaNode,
    partner: SchemaNode | undefined,
  ): Pick<PairStep, "next" | "isPart" | "isEither"> | undefined => {
    const isSplit = partner && after.length > 1 && tagCount(partner) > 0 && tagCount(partner) < tagCount(from);
    if (partner && !isSplit) return { next: [partner] };
    if (isSplit) return { next: after.filter((branch) => mayShareValues([from], branch)), isEither: true };
    const sample = solver.solve([from], [], SAMPLE_STEPS);
    if (sample.status !== "found" || !next.every((node) => solver.accepts(node, sample.value))) return undefined;
    const takers = after.filter((branch) => solver.accepts(branch, sample.value));
    return takers.length > 0 ? { next: takers, isEither: true } : { next, isPart: true };
  };
  return gather(before, (from) => {
    const partner = partners.get(from);
    const heirs = partner && !isEdited([from], [partner]) ? undefined : heirsOf(from, partner);
    if (!heirs) return [];
    const outside = [...next, ...around.filter((node) => mayShareValues([from], node))];
    return {
      old: [from],
      around: outside,
      mark: markOf(from),
      ...heirs,
      ...(discriminator !== undefined && caseOf(from, discriminator)),
    };
  });
}
