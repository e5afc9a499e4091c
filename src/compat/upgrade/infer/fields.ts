import { formatPointer } from "../../../json/pointer.js";
import type { Move, Operation } from "../../../operations/operation.js";
import { ANY } from "../../../operations/path.js";
import type { SchemaNode } from "../../../schema/node.js";
import { NULL, OBJECT } from "../../../schema/types.js";
import { acceptsAll, typesOf } from "../../../view/parts.js";
import { View } from "../../../view/view.js";
import type { Aligned } from "../../align/align.js";
import { fillings } from "./fillings.js";
import type { Answer } from "./inference.js";
import { type Loose, looseFieldsOf } from "./loose-fields.js";
import { isRelated } from "./match.js";
import { below, type Draft, joined, type Plan, planOf, probeOf } from "./plan.js";
import { type Planner, pairOf, type Settled } from "./planner.js";
import { kindsOf, membersOf, referenceTo } from "./reading.js";
import { negation } from "./values.js";

const MOST_CANDIDATES = 5;

const pointer = ({ path }: Loose): string => formatPointer(path);
const ownersOf = ({ owner }: Loose): Loose[] => (owner ? [...ownersOf(owner), owner] : []);

/** What becomes of the fields of one object that only one version has, and which fields further in that settles. */
export function planFields(place: Aligned, settled: Settled, planner: Planner): [Plan, Settled] {
  const { removed, added } = looseFieldsOf(place, settled, planner);
  const matches = planner.matcher.match(removed, added);
  const [sources, targets] = [[...matches.keys()], [...matches.values()]];
  const [emptied, made] = [sources, targets].map((fields) => [...new Set(fields.flatMap(ownersOf))]) as [
    Loose[],
    Loose[],
  ];
  // The objects that both versions have see to their own fields, unless those lie in an object that a move touches.
  const left = (fields: Loose[], moved: Loose[], owners: Loose[]): Loose[] =>
    fields.filter(
      (field) =>
        (field.owner ? owners.includes(field.owner) : field.shared.length === 0) &&
        !moved.some((each) => isRelated(each, field)),
    );
  const [gone, fresh] = [left(removed, sources, emptied), left(added, targets, made)];
  const { questions, offered } = askAbout(gone, fresh, planner);

  const isAlwaysMade = (owner: Loose): boolean =>
    [...matches].some(
      ([from, to]) =>
        isRelated(owner, to) && from.shared.length === 0 && [...ownersOf(from), from].every((each) => each.isRequired),
    );
  const before: Operation[] = [
    ...made.flatMap((owner) => reservations(owner, place, planner, true)),
    ...fresh.flatMap((field) => reservations(field, place, planner, false)),
    ...emptied
      .toReversed()
      .flatMap((owner): Operation[] =>
        membersOf(owner.nodes).some(({ isRequired }) => isRequired)
          ? []
          : [{ op: "omit", path: pointer(owner), value: {} }],
      ),
  ];
  const after: Operation[] = [
    ...made.flatMap((owner): Operation[] =>
      owner.isRequired && !isAlwaysMade(owner) ? [{ op: "add", path: pointer(owner), value: {} }] : [],
    ),
    ...fresh.flatMap((field) =>
      field.isRequired && !offered.has(field) ? fillings(field.path, [], field.nodes, planner) : [],
    ),
  ];
  const moves = [...matches].map(([from, to]) => planMove(from, to, planner));
  const paths = (fields: Loose[], outer: Settled["old"]) => [...outer, ...fields.map(({ path }) => path)];
  return [
    joined(planOf(before), ...moves, planOf(after, questions)),
    { old: paths([...sources, ...emptied], settled.old), next: paths([...targets, ...made], settled.next) },
  ];
}

function planMove(from: Loose, to: Loose, planner: Planner): Plan {
  // An object that both versions have stays, though it has nothing else.
  const kept = [
    ...from.shared.filter(({ place }) => new View(place.next).required.size === 0),
    ...to.shared.filter(({ place }) => new View(place.old).required.size === 0),
  ];
  const keep = [...new Set(kept.map(({ path }) => formatPointer(path)))];
  const move: Move = { op: "move", from: pointer(from), to: pointer(to), ...(keep.length > 0 && { keep }) };
  const names = [from.path.at(-1), to.path.at(-1)] as [string, string];
  const inner = planner.planValue(pairOf(from.nodes, to.nodes), undefined, names);
  const presence = presenceOf(from, to, planner);
  return joined(planOf([move]), below(to.path, joined(planOf(negation(from.nodes, names)), inner)), planOf(presence));
}

type Presence = Pick<Loose, "path" | "nodes" | "isRequired">;

/** For a field that has become required, or optional: what stands for no value in each version. */
export function presenceOf(from: Presence, to: Presence, planner: Planner): Operation[] {
  const [wasNullable, isNullable] = [from, to].map(
    ({ nodes }) => (kindsOf(nodes) & NULL) !== 0 && !nodes.every(acceptsAll),
  );
  const path = formatPointer(to.path);
  if (from.isRequired === to.isRequired) return [];
  if (from.isRequired) return wasNullable && !(kindsOf(to.nodes) & NULL) ? [{ op: "omit", path, value: null }] : [];
  const filled = fillings(to.path, from.nodes, to.nodes, planner);
  return filled.length === 0 && isNullable && !(kindsOf(from.nodes) & NULL)
    ? [{ op: "add", path, value: null }]
    : filled;
}

/** For the fields that both versions of an object have. */
export function planPresence({ old, next }: Aligned, planner: Planner): Plan {
  if (!(typesOf(...old) & typesOf(...next) & OBJECT)) return planOf([]);
  const [before, after] = [new View(old), new View(next)];
  const changed = [...after.names].filter(
    (name) => name !== ANY && before.names.has(name) && before.required.has(name) !== after.required.has(name),
  );
  const sideOf = (view: View, name: string): Presence => ({
    path: [name],
    nodes: view.member(name).given,
    isRequired: view.required.has(name),
  });
  return planOf(changed.flatMap((name) => presenceOf(sideOf(before, name), sideOf(after, name), planner)));
}

/** An open object lets old writers use a name that now means something. Such documents could not be read as they are. */
function reservations(field: Loose, place: Aligned, { step }: Planner, isWhole: boolean): Operation[] {
  const view = new View((field.shared.at(-1)?.place ?? place).old);
  const name = field.path.at(-1) as string;
  if (step.options.writers === "declared" || field.owner || view.declares(name)) return [];
  if (typesOf(...view.member(name).nodes) === 0) return [];
  if (isWhole) return [{ op: "reserve", path: pointer(field) }];
  const unless = field.nodes.every(acceptsAll) ? undefined : referenceTo(field.nodes[0] as SchemaNode, step.next);
  return unless ? [{ op: "reserve", path: pointer(field), unless }] : [];
}

/** No two first answers move to one field. */
function askAbout(gone: Loose[], fresh: Loose[], planner: Planner): { questions: Draft[]; offered: Set<Loose> } {
  const [offered, taken] = [new Set<Loose>(), new Set<Loose>()];
  const questions = gone.map((field): Draft => {
    const candidates = planner.matcher.candidates(field, fresh).slice(0, MOST_CANDIDATES);
    const first = candidates.find((candidate) => !taken.has(candidate));
    for (const candidate of candidates) offered.add(candidate);
    if (first) taken.add(first);
    const moveTo = (to: Loose): Answer => ({
      label: `It became "${to.path.join("/")}"`,
      outcome: "keeps",
      operations: [...planMove(field, to, planner).operations],
    });
    const others = candidates.filter((candidate) => candidate !== first).map(moveTo);
    const answers = first ? [moveTo(first), ...others, ...waysOut(field)] : [...waysOut(field), ...others];
    const message = "The new version has no such field. What becomes of it?";
    return { kind: "removed", path: pointer(field), message, probe: probeOf(pointer(field)), answers };
  });
  return { questions, offered };
}

function waysOut(field: Loose): Answer[] {
  const [path, reason] = [pointer(field), "The next version has no place for it."];
  const emptied = ownersOf(field).map((owner): Operation => ({ op: "omit", path: pointer(owner), value: {}, reason }));
  return [
    { label: "Drop it", outcome: "loses", operations: [{ op: "remove", path, reason }, ...emptied.toReversed()] },
    { label: "Refuse documents that have it", outcome: "refuses", operations: [{ op: "refuse", path, reason }] },
  ];
}
