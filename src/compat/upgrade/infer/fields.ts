import { formatPointer } from "../../../json/pointer.js";
import type { Operation } from "../../../operations/operation.js";
import type { SchemaNode } from "../../../schema/node.js";
import { acceptsAll, typesOf } from "../../../view/parts.js";
import { View } from "../../../view/view.js";
import type { Aligned } from "../../align/align.js";
import { type Answer, waysOut } from "./inference.js";
import { type Loose, looseFieldsOf } from "./loose-fields.js";
import { ask, below, operationsIn, type Plan } from "./plan.js";
import { type Planner, pairOf, type Settled } from "./planner.js";
import { filling, withPresence } from "./presence.js";
import { membersOf, referenceTo } from "./reading.js";
import { candidatesFor, certainRenames, isRelated } from "./renames.js";
import { planNegation } from "./values.js";

const MOST_CANDIDATES = 5;

const pointer = ({ path }: Loose): string => formatPointer(path);
const ownersOf = ({ owner }: Loose): Loose[] => (owner ? [...ownersOf(owner), owner] : []);
const ifEmpty =
  (op: "add" | "omit") =>
  (owner: Loose): Operation => ({ op, path: pointer(owner), value: {} });

/** What becomes of the fields of one object that only one version has, and which fields further in that settles. */
export function planFields(place: Aligned, settled: Settled, planner: Planner): [Plan, Settled] {
  const { removed, added } = looseFieldsOf(place, settled, planner);
  const matches = certainRenames(removed, added);
  const old = sortOut(removed, [...matches.keys()]);
  const next = sortOut(added, [...matches.values()]);
  const { questions, offered } = askAbout(old.left, next.left, planner);
  const mayBeEmpty = ({ nodes }: Loose): boolean => !membersOf(nodes).some(({ isRequired }) => isRequired);
  const isAlwaysThere = (field: Loose): boolean =>
    field.shared.length === 1 && [...ownersOf(field), field].every(({ isRequired }) => isRequired);
  const mayNotBeMade = (owner: Loose): boolean =>
    ![...matches].some(([from, to]) => isRelated(owner, to) && isAlwaysThere(from));
  const plan = [
    ...next.owners.flatMap((owner) => reservation(owner, planner, true)),
    ...next.left.flatMap((field) => reservation(field, planner, false)),
    ...old.owners.toReversed().filter(mayBeEmpty).map(ifEmpty("omit")),
    ...[...matches].flatMap(([from, to]) => planMove(from, to, planner)),
    ...next.owners.filter((owner) => owner.isRequired && mayNotBeMade(owner)).map(ifEmpty("add")),
    ...next.left
      .filter((field) => field.isRequired && !offered.has(field))
      .flatMap(({ path, nodes }) => filling(path, [], nodes, planner)),
    ...questions,
  ];
  return [plan, { old: [...settled.old, ...old.settled], next: [...settled.next, ...next.settled] }];
}

/** For one version: the objects that the moves empty or make, and the fields that are still to be seen to here. */
function sortOut(fields: readonly Loose[], moved: readonly Loose[]) {
  const owners = [...new Set(moved.flatMap(ownersOf))];
  // The objects that both versions have see to their own fields, unless those lie in an object that a move touches.
  const left = fields
    .filter(({ owner, shared }) => (owner ? owners.includes(owner) : shared.length === 1))
    .filter((field) => !moved.some((each) => isRelated(each, field)));
  return { owners, left, settled: [...moved, ...owners].map(({ path }) => path) };
}

function planMove(from: Loose, to: Loose, planner: Planner): Plan {
  // An object that both versions have stays, though it has nothing else.
  const kept = ({ path, shared }: Loose, side: "old" | "next"): string[] =>
    shared.flatMap((place, depth) =>
      depth > 0 && new View(place[side]).required.size === 0 ? formatPointer(path.slice(0, depth)) : [],
    );
  const keep = [...new Set([...kept(from, "next"), ...kept(to, "old")])];
  const names = [from.name, to.name] as const;
  const conversions = [
    ...below(to.path, planNegation(from.nodes, names)),
    ...below(to.path, planner.planValue(pairOf(from.nodes, to.nodes), undefined, names)),
  ];
  return [
    { op: "move", from: pointer(from), to: pointer(to), ...(keep.length > 0 && { keep }) },
    ...withPresence(to.path, from, to, conversions, planner),
  ];
}

/** An open object lets old writers use a name that now means something. Such documents could not be read as they are. */
function reservation(field: Loose, { step }: Planner, isWhole: boolean): Plan {
  const { name, nodes, owner, shared } = field;
  const view = new View((shared.at(-1) as Aligned).old);
  if (step.options.writers === "declared" || owner || view.declares(name)) return [];
  if (typesOf(...view.member(name).nodes) === 0) return [];
  if (isWhole) return [{ op: "reserve", path: pointer(field) }];
  const unless = nodes.every(acceptsAll) ? undefined : referenceTo(nodes[0] as SchemaNode, step.next);
  return unless ? [{ op: "reserve", path: pointer(field), unless }] : [];
}

/** No two first answers move to one field. */
function askAbout(gone: Loose[], fresh: Loose[], planner: Planner): { questions: Plan; offered: Set<Loose> } {
  const [offered, taken] = [new Set<Loose>(), new Set<Loose>()];
  const questions = gone.map((field) => {
    const candidates = candidatesFor(field, fresh).slice(0, MOST_CANDIDATES);
    const first = candidates.find((candidate) => !taken.has(candidate));
    for (const candidate of candidates) offered.add(candidate);
    if (first) taken.add(first);
    const moveTo = (to: Loose): Answer => ({
      label: `It became "${to.path.join("/")}"`,
      outcome: "keeps",
      operations: operationsIn(planMove(field, to, planner)),
    });
    const others = candidates.filter((candidate) => candidate !== first).map(moveTo);
    const ways = waysOut(pointer(field), ownersOf(field).toReversed().map(ifEmpty("omit")));
    const answers = first ? [moveTo(first), ...others, ...ways] : [...ways, ...others];
    const message = "The new version has no such field. What becomes of it?";
    return ask({ kind: "removed", path: pointer(field), message, answers });
  });
  return { questions, offered };
}
