import { formatPointer } from "../../../json/pointer.js";
import { ANY } from "../../../operations/path.js";
import { pointersOf } from "../../../operations/scope.js";
import { applicable, propertyNamesOf, type SchemaNode } from "../../../schema/node.js";
import { discriminatorName, tagsOf } from "../../../view/tags.js";
import { objectsOf } from "../../../view/unions.js";
import type { Aligned } from "../../align/align.js";
import { besides, isTag, type Plan, type Tag, where } from "./plan.js";
import { type Planner, pairOf } from "./planner.js";
import { branchesOf } from "./reading.js";
import { mapping, respellings } from "./values.js";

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
