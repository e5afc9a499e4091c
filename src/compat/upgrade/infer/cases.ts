import { jsonKey } from "../../../json/equal.js";
import { formatPointer } from "../../../json/pointer.js";
import type { ExactValue, JsonValue } from "../../../json/value.js";
import type { Case, Operation } from "../../../operations/operation.js";
import { ANY, pathOf } from "../../../operations/path.js";
import { applicable, propertyNamesOf, type SchemaNode } from "../../../schema/node.js";
import { ARRAY, OBJECT } from "../../../schema/types.js";
import { typesOf } from "../../../view/parts.js";
import { discriminatorName, tagsOf } from "../../../view/tags.js";
import type { Aligned } from "../../align/align.js";
import { endsOfOperation, joined, NO_PLAN, type Plan, planOf, rewrapped } from "./plan.js";
import { type Planner, pairOf, type Settled } from "./planner.js";
import { branchesOf, type Nodes } from "./reading.js";
import { mapping, respellings } from "./values.js";

type Tag = NonNullable<Case["where"]>[string];

const isTag = (value: ExactValue): value is Tag => typeof value !== "object" || value === null;
const objectsIn = (nodes: Nodes): SchemaNode[] => branchesOf(nodes).filter((leaf) => typesOf(leaf) & OBJECT);

/** For the branches of unions and the consequences of conditions. */
export function planCases(place: Aligned, settled: Settled, planner: Planner): Plan {
  const retagged = planRetagging(place, planner);
  if (retagged) return retagged;
  const edges = place.edges.filter(({ segment }) => segment === undefined);
  const [tagged, untagged]: [Plan[], { old: Nodes; plan: Plan }[]] = [[], []];
  for (const { to, tags } of edges) {
    const plan = planner.planParts(to, settled);
    const [name, values = []] = [...(tags ?? [])][0] ?? [];
    if (name !== undefined && values.every(isTag)) tagged.push(...values.map((tag) => where(name, tag, plan)));
    else untagged.push({ old: to.old, plan });
  }
  return joined(...tagged, ...harmless(place, untagged));
}

function where(name: string, tag: Tag, plan: Plan): Plan {
  const within = rewrapped(plan, (operations) => [{ op: "case", path: "", where: { [name]: tag }, operations }]);
  const lead = `Where "${name}" is ${JSON.stringify(tag)}: `;
  return { ...within, questions: within.questions.map((draft) => ({ ...draft, message: lead + draft.message })) };
}

/**
 * Nothing tells these branches apart at run time, so an operation for one meets them all. It may stay if no other
 * branch has such values or such a field, or if every branch needs it.
 */
function harmless({ old }: Aligned, branches: readonly { old: Nodes; plan: Plan }[]): Plan[] {
  const leaves = branchesOf(old).filter((leaf) => typesOf(leaf) & (OBJECT | ARRAY));
  const texts = branches.map(({ plan }) => new Set(plan.operations.map((each) => JSON.stringify(each))));
  const seen = new Set<string>();
  const isNew = (thing: unknown): boolean =>
    !seen.has(JSON.stringify(thing)) && Boolean(seen.add(JSON.stringify(thing)));
  return branches.map(({ old: own, plan }) => {
    const rivals = leaves.filter((leaf) => !own.includes(leaf) && typesOf(leaf, ...own) & (OBJECT | ARRAY));
    if (plan === NO_PLAN || (rivals.length === 0 && leaves.some((leaf) => own.includes(leaf)))) return plan;
    const inOwn = new Set(applicable(own));
    const taken = propertyNamesOf(applicable(old).filter((node) => !inOwn.has(node)));
    const names = new Set([...propertyNamesOf(inOwn)].filter((name) => !taken.has(name)));
    const isOwn = (pointer: string): boolean => names.has(pathOf(pointer)[0] ?? ANY);
    const operations = plan.operations.filter((operation) => {
      const [from, to] = endsOfOperation(operation);
      const isCommon = texts.filter((each) => each.has(JSON.stringify(operation))).length > Math.max(rivals.length, 1);
      if (!isCommon && !isOwn(from)) return false;
      if (to !== from) names.add(pathOf(to)[0] as string);
      return isNew(operation);
    });
    return {
      operations,
      questions: plan.questions.filter(({ path }) => isOwn(path) && isNew(path)),
      loops: plan.loops,
    };
  });
}

/** Where the discriminator of a union is renamed or its tags are respelt, that comes first, and then each case. */
function planRetagging({ old, next }: Aligned, planner: Planner): Plan | undefined {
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
  return joined(planOf([...move, ...mapping(path, spellings)]), ...cases);
}
