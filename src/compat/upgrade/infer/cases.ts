import { append } from "../../../collections/groups.js";
import type { Condition } from "../../../operations/operation.js";
import { revise, type SchemaNode } from "../../../schema/node.js";
import type { Aligned } from "../../align/align.js";
import type { Pair } from "../../align/pair.js";
import { casesOf, unionsWith } from "./branches.js";
import { disturbs, eitherVersion, guardFor, mayMeet } from "./guards.js";
import { besides, guarded, loopsIn, type Plan, textOf, where } from "./plan.js";
import type { Planner, Settled } from "./planner.js";
import { isAmong, type Nodes } from "./reading.js";
import { planRetagging, tellingTags } from "./tags.js";

interface Branch {
  readonly pair: Pair;
  readonly plan: Plan;
}

/** Adds the branches of unions and the consequences of conditions to what is planned for the value as a whole. */
export function planCases(place: Aligned, whole: Plan, settled: Settled, planner: Planner): Plan {
  const retagged = planRetagging(place, whole, planner);
  if (retagged) return [...whole, ...retagged];
  const tagged = new Map<string, Plan>();
  const untagged = new Map<string, Branch[]>();
  for (const edge of casesOf(place, planner)) {
    const plan = besides(planner.planParts(edge.to, settled), whole);
    if (plan.length === 0) continue;
    const telling = tellingTags(place, edge, plan);
    if (telling.length === 0) append(untagged, textOf(plan), { pair: edge.to, plan });
    for (const [name, tag] of telling) {
      const key = JSON.stringify([name, tag]);
      const earlier = tagged.get(key) ?? [];
      tagged.set(key, [...earlier, ...besides(where(name, tag, plan), earlier)]);
    }
  }
  // Guarded plans come first, while the value is still all as the old version has it.
  const [first, plain] = planUntagged(place, [...untagged.values()], planner);
  return [...first, ...whole, ...plain, ...besides([...tagged.values()].flat(), plain)];
}

/** Each group of branches has one plan. Those that need a condition, and those that do not. */
function planUntagged(place: Aligned, groups: readonly Branch[][], planner: Planner): [guarded: Plan, plain: Plan] {
  let plain: Plan = [];
  const conditional: { group: Branch[]; plan: Plan; when: Condition }[] = [];
  for (const group of groups) {
    const plan = group.flatMap((branch, index) => (index === 0 ? branch.plan : loopsIn(branch.plan)));
    const own = group.flatMap(({ pair }) => pair.old);
    const leaves = unionsWith(own, place.old);
    const others = leaves.length > 0 ? leaves : consequencesOf(place.old, own);
    const rivals = others.filter((other) => !isAmong(other, own) && disturbs(plan, other));
    if (rivals.length === 0) {
      plain = [...plain, ...besides(plan, plain)];
      continue;
    }
    const [old, next] = [
      group.map(({ pair }) => pair.old[0] as SchemaNode),
      group.flatMap(({ pair }) => written(pair.next)),
    ];
    const when = leaves.length > 0 ? guardFor(old, next, rivals, planner) : testFor(place, group, planner);
    if (when !== undefined) conditional.push({ group, plan, when });
  }
  const guardedPlans = conditional.flatMap(({ group, plan, when }, index) => {
    // A value that is in two cases must not have one thing done to it twice.
    const earlier = conditional
      .slice(0, index)
      .filter(
        (other) =>
          textOf(besides(plan, other.plan)) !== textOf(plan) &&
          other.group.some((theirs) => group.some((ours) => mayMeet(ours.pair.old, theirs.pair.old, planner))),
      );
    const exclusive = earlier.length > 0 ? { allOf: [when, ...earlier.map((other) => ({ not: other.when }))] } : when;
    return guarded(exclusive, besides(plan, plain));
  });
  return [guardedPlans, plain];
}

/** The alignment joins several new branches in a union of its own. */
const written = (nodes: Nodes): Nodes =>
  nodes.slice(0, 1).flatMap((node) => (node.source ? node : (node.anyOf ?? node)));

/** What else describes a value that a condition's consequence may not apply to. */
function consequencesOf(parts: Nodes, own: Nodes): Nodes {
  const rest = parts.map((part) =>
    revise(part, { ref: undefined, allOf: undefined, if: undefined, ifTrue: undefined, ifFalse: undefined }),
  );
  return [...rest, ...parts.flatMap(({ ifTrue, ifFalse }) => [ifTrue ?? [], ifFalse ?? []].flat())].filter(
    (node) => !isAmong(node, own),
  );
}

/** The condition under which some consequences apply, in either version. */
function testFor({ old, next }: Aligned, group: readonly Branch[], planner: Planner): Condition | undefined {
  const tests = group.flatMap(({ pair }) =>
    (["ifTrue", "ifFalse"] as const).flatMap((side) => {
      const ifs = (parts: Nodes, consequences: Nodes): Nodes =>
        parts.flatMap((part) => (part.if && part[side] && isAmong(part[side], consequences) ? part.if : []));
      const before = ifs(old, pair.old);
      const test = before.length > 0 ? eitherVersion(before, ifs(next, pair.next), planner) : undefined;
      return test === undefined ? [] : [side === "ifTrue" ? test : { not: test }];
    }),
  );
  return tests.length > 1 ? { anyOf: tests } : tests[0];
}
