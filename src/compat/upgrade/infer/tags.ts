import { jsonKey } from "../../../json/equal.js";
import { formatPointer } from "../../../json/pointer.js";
import type { ExactValue, JsonValue } from "../../../json/value.js";
import type { Case, Operation } from "../../../operations/operation.js";
import { ANY } from "../../../operations/path.js";
import { applicable, propertyNamesOf, type SchemaNode } from "../../../schema/node.js";
import { OBJECT } from "../../../schema/types.js";
import { typesOf } from "../../../view/parts.js";
import { discriminatorName, tagsOf } from "../../../view/tags.js";
import type { Aligned } from "../../align/align.js";
import { besides, endsOfOperation, joined, NO_PLAN, type Plan, planOf, rewrapped } from "./plan.js";
import { type Planner, pairOf } from "./planner.js";
import { branchesOf, type Nodes } from "./reading.js";
import { mapping, respellings } from "./values.js";

type Tag = NonNullable<Case["where"]>[string];

export const isTag = (value: ExactValue): value is Tag => typeof value !== "object" || value === null;
const objectsIn = (nodes: Nodes): SchemaNode[] => branchesOf(nodes).filter((leaf) => typesOf(leaf) & OBJECT);

export function where(name: string, tag: Tag, plan: Plan): Plan {
  const within = rewrapped(plan, (operations) => [{ op: "case", path: "", where: { [name]: tag }, operations }]);
  const lead = `Where "${name}" is ${JSON.stringify(tag)}: `;
  return { ...within, questions: within.questions.map((draft) => ({ ...draft, message: lead + draft.message })) };
}

/** Where the discriminator of a union is renamed or its tags are respelt, that comes first, and then each case. */
export function planRetagging({ old, next }: Aligned, whole: Plan, planner: Planner): Plan | undefined {
  const [before, after] = [objectsIn(old), objectsIn(next)];
  const [from, to] = [discriminatorName(before), discriminatorName(after)];
  if (from === undefined || to === undefined || from === ANY || to === ANY) return undefined;
  const tagsIn = (leaves: Nodes, name: string): Tag[] =>
    leaves.flatMap((leaf) => tagsOf(leaf).get(name)?.filter(isTag) ?? []);
  const [oldTags, newTags] = [[...new Set(tagsIn(before, from))], [...new Set(tagsIn(after, to))]];
  const spellings = respellings(oldTags, newTags);
  const respelt = (tag: Tag): Tag => (typeof tag === "string" && spellings.get(tag)) || tag;
  const isRenamed = !propertyNamesOf(applicable(next)).has(from) && !propertyNamesOf(applicable(old)).has(to);
  if (from === to ? spellings.size === 0 : !isRenamed || !oldTags.every((tag) => newTags.includes(respelt(tag))))
    return undefined;

  const path = formatPointer([to]);
  const move: Operation[] = from === to ? [] : [{ op: "move", from: formatPointer([from]), to: path }];
  const having = (leaves: Nodes, name: string, tag: JsonValue): Nodes =>
    leaves.filter((leaf) =>
      tagsOf(leaf)
        .get(name)
        ?.some((each) => jsonKey(each) === jsonKey(tag)),
    );
  const cases = oldTags.map((tag) => {
    const [ours, theirs] = [having(before, from, tag), having(after, to, respelt(tag))];
    if (ours.length !== 1 || theirs.length !== 1) return NO_PLAN;
    const plan = planner.planParts(pairOf(ours, theirs), { old: [[from]], next: [[to]] });
    return where(to, respelt(tag), {
      ...plan,
      operations: plan.operations.filter((each) => endsOfOperation(each)[0] !== path),
    });
  });
  return besides(joined(planOf([...move, ...mapping(path, spellings)]), ...cases), whole);
}
