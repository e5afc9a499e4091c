import { formatPointer } from "../../../json/pointer.js";
import { ANY, pathOf } from "../../../operations/path.js";
import { pointersOf } from "../../../operations/scope.js";
import { applicable, propertyNamesOf, type SchemaNode } from "../../../schema/node.js";
import { OBJECT } from "../../../schema/types.js";
import { requires, typesOf } from "../../../view/parts.js";
import { discriminatorName, tagsOf } from "../../../view/tags.js";
import { objectsOf } from "../../../view/unions.js";
import type { Aligned } from "../../align/align.js";
import { type CaseEdge, unionsWith } from "./branches.js";
import { besides, isTag, operationsIn, type Plan, type Tag, where } from "./plan.js";
import { type Planner, pairOf } from "./planner.js";
import { branchesOf, isAmong } from "./reading.js";
import { mapping, respellings } from "./values.js";

/** The tags that tell a case. None do where the plan changes them, another branch may have them, or they may be absent. */
export function tellingTags({ old }: Aligned, { to: pair, tags }: CaseEdge, plan: Plan): [string, Tag][] {
  const [name, values] = [...(tags ?? [])][0] ?? [];
  if (name === undefined || !values?.every(isTag)) return [];
  const isChanged = operationsIn(plan).some((each) => pathOf(pointersOf(each)[0])[0] === name);
  const isShared = unionsWith(pair.old, old)
    .filter((leaf) => !isAmong(leaf, pair.old) && typesOf(leaf) & OBJECT)
    .map((leaf) => tagsOf(leaf).get(name) ?? values)
    .some((theirs) => values.some((tag) => theirs.includes(tag)));
  const tests = old.flatMap((part) => (part.ifTrue && isAmong(part.ifTrue, pair.old) ? (part.if ?? []) : []));
  const isNeeded = (node: SchemaNode): boolean => requires(node, name);
  const isPresent = [...old, ...pair.old].some(isNeeded) || (tests.length > 0 && tests.every(isNeeded));
  return isPresent && !isChanged && !isShared ? values.map((tag) => [name, tag]) : [];
}

/** Where the discriminator of a union is renamed or its tags are respelt, that comes first, and then each case. */
export function planRetagging({ old, next }: Aligned, whole: Plan, planner: Planner): Plan | undefined {
  const [before, after] = [objectsOf({ branches: branchesOf(old) }), objectsOf({ branches: branchesOf(next) })];
  const [from, to] = [discriminatorName(before), discriminatorName(after)];
  if (from === undefined || to === undefined || from === ANY || to === ANY) return undefined;
  const tagsIn = (leaf: SchemaNode, name: string): Tag[] => tagsOf(leaf).get(name)?.filter(isTag) ?? [];
  const oldTags = [...new Set(before.flatMap((leaf) => tagsIn(leaf, from)))];
  const newTags = [...new Set(after.flatMap((leaf) => tagsIn(leaf, to)))];
  const spellings = respellings(oldTags, newTags);
  const respelt = (tag: Tag): Tag => spellings.find(([spelling]) => spelling === tag)?.[1] ?? tag;
  const isRenamed = !propertyNamesOf(applicable(next)).has(from) && !propertyNamesOf(applicable(old)).has(to);
  if (from === to ? spellings.length === 0 : !isRenamed || !oldTags.every((tag) => newTags.includes(respelt(tag))))
    return undefined;

  const path = formatPointer([to]);
  const move: Plan = from === to ? [] : [{ op: "move", from: formatPointer([from]), to: path }];
  const cases = oldTags.flatMap((tag) => {
    const ours = before.filter((leaf) => tagsIn(leaf, from).includes(tag));
    const theirs = after.filter((leaf) => tagsIn(leaf, to).includes(respelt(tag)));
    if (ours.length !== 1 || theirs.length !== 1) return [];
    const plan = planner.planParts(pairOf(ours, theirs), { old: [[from]], next: [[to]] });
    const rest = plan.filter((each) => each.op === "ask" || each.op === "loop" || pointersOf(each)[0] !== path);
    return where(to, respelt(tag), rest);
  });
  return besides([...move, ...mapping(path, spellings), ...cases], whole);
}
