import { ANY, type Path } from "../../../operations/path.js";
import { NULL, OBJECT } from "../../../schema/types.js";
import { View } from "../../../view/view.js";
import type { Aligned } from "../../align/align.js";
import type { Field } from "./match.js";
import type { Planner, Settled } from "./planner.js";
import { kindsOf, membersOf, type Nodes } from "./reading.js";

/** A field that only one version has. */
export interface Loose extends Field {
  readonly isRequired: boolean;
  /** The object that holds it, where only this version has that either. */
  readonly owner?: Loose;
  /** The objects on the way that both versions have, outermost first. */
  readonly shared: readonly { readonly path: Path; readonly place: Aligned }[];
}

export interface LooseFields {
  readonly removed: Loose[];
  readonly added: Loose[];
}

/** How far below an object its fields are looked for. */
const DEEPEST = 3;

/** The fields in and below an object that only one version has, outermost first. */
export function looseFieldsOf(place: Aligned, settled: Settled, planner: Planner): LooseFields {
  const found: LooseFields = { removed: [], added: [] };
  const places: Pick<Loose, "shared">["shared"][] = [[]];
  for (const shared of places) {
    const { path, place: here } = shared.at(-1) ?? { path: [], place };
    const [removed, added] = [ownFields(here, "removed", path, shared), ownFields(here, "added", path, shared)];
    // What an inner object settles among its own fields is not looked for elsewhere.
    const local = new Set(
      shared.length > 0
        ? [...planner.matcher.match(inner(removed), inner(added))].flat().map(({ whole }) => whole)
        : [],
    );
    found.removed.push(...removed.filter((field) => !local.has(field) && !isAmong(field, settled.old)));
    found.added.push(...added.filter((field) => !local.has(field) && !isAmong(field, settled.next)));
    for (const { segment, to } of path.length < DEEPEST - 1 ? here.edges : []) {
      const next =
        typeof segment === "string" && isNamed(here, segment) && isObject(to.old) ? planner.aligned(to) : undefined;
      if (next) places.push([...shared, { path: [...path, segment as string], place: next }]);
    }
  }
  for (const fields of [found.removed, found.added]) {
    const isSettled = (field: Loose): boolean => isAmong(field, fields === found.removed ? settled.old : settled.next);
    for (const owner of fields) {
      if (owner.path.length >= DEEPEST || !isObject(owner.nodes)) continue;
      const members = membersOf(owner.nodes).filter(({ name }) => name !== ANY);
      const within = members.map(({ name, ...member }) => ({
        ...member,
        path: [...owner.path, name],
        owner,
        shared: owner.shared,
      }));
      fields.push(...within.filter((field) => !isSettled(field)));
    }
    fields.sort((a, b) => a.path.length - b.path.length);
  }
  return found;
}

/** The alignment also leads to a new name from the old schema of the members that have none. */
export const isNamed = ({ old }: Aligned, name: string): boolean =>
  name !== ANY && old.some(({ properties }) => properties?.has(name));

/** A schema with properties and no `type` is taken for an object's. */
const isObject = (nodes: Nodes): boolean => (kindsOf(nodes) & ~NULL & OBJECT) !== 0;

const inner = (fields: readonly Loose[]) =>
  fields.map((whole) => ({ path: whole.path.slice(-1), nodes: whole.nodes, whole }));

function isAmong({ path }: Field, paths: readonly Path[]): boolean {
  return paths.some((each) => each.length === path.length && each.every((key, index) => path[index] === key));
}

/** No path can name a field called `*`. */
function ownFields(place: Aligned, side: "removed" | "added", path: Path, shared: Loose["shared"]): Loose[] {
  if (place[side].length === 0) return [];
  const { required } = new View(side === "removed" ? place.old : place.next);
  return place[side]
    .filter(({ name }) => name !== ANY)
    .map(({ name, schema }) => ({ path: [...path, name], nodes: [schema], isRequired: required.has(name), shared }));
}
