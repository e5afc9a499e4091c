import { ANY, type Path } from "../../../operations/path.js";
import { NULL, OBJECT } from "../../../schema/types.js";
import { View } from "../../../view/view.js";
import type { Aligned } from "../../align/align.js";
import { type Field, isRelated } from "./match.js";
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
    const [removed, added] = (["removed", "added"] as const).map((side) =>
      withMembers(ownFields(here, side, path, shared), side === "removed" ? settled.old : settled.next),
    ) as [Loose[], Loose[]];
    // What an inner object settles among its own fields is not looked for elsewhere.
    const inner = (fields: Loose[]) =>
      fields.map((whole) => ({ ...whole, path: whole.path.slice(path.length), whole }));
    const local = shared.length > 0 ? [...planner.matcher.match(inner(removed), inner(added))].flat() : [];
    const isFree = (field: Loose): boolean => !local.some(({ whole }) => isRelated(whole, field));
    found.removed.push(...removed.filter(isFree));
    found.added.push(...added.filter(isFree));
    for (const { segment, to } of path.length < DEEPEST - 1 ? here.edges : []) {
      const next =
        typeof segment === "string" && isNamed(here, segment) && isObject(to.old) ? planner.aligned(to) : undefined;
      if (next) places.push([...shared, { path: [...path, segment as string], place: next }]);
    }
  }
  for (const fields of [found.removed, found.added]) fields.sort((a, b) => a.path.length - b.path.length);
  return found;
}

function withMembers(own: readonly Loose[], settled: readonly Path[]): Loose[] {
  const fields = own.filter((field) => !isAmong(field, settled));
  for (const owner of fields) {
    if (owner.path.length >= DEEPEST + owner.shared.length || !isObject(owner.nodes)) continue;
    for (const { name, ...member } of membersOf(owner.nodes)) {
      const field = { ...member, path: [...owner.path, name], owner, shared: owner.shared };
      if (name !== ANY && !isAmong(field, settled)) fields.push(field);
    }
  }
  return fields;
}

/** The alignment also leads to a new name from the old schema of the members that have none. */
export const isNamed = ({ old }: Aligned, name: string): boolean =>
  name !== ANY && old.some(({ properties }) => properties?.has(name));

/** A schema with properties and no `type` is taken for an object's. */
const isObject = (nodes: Nodes): boolean => (kindsOf(nodes) & ~NULL & OBJECT) !== 0;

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
