import { formatPointer } from "../../../json/pointer.js";
import { ANY, type Path } from "../../../operations/path.js";
import { OBJECT } from "../../../schema/types.js";
import { typesOf } from "../../../view/parts.js";
import { View } from "../../../view/view.js";
import type { Aligned } from "../../align/align.js";
import type { Planner, Settled } from "./planner.js";
import { isNamed, type Member, membersOf } from "./reading.js";
import { certainRenames, type Field, fieldAt, isRelated } from "./renames.js";

/** A field that only one version has. */
export interface Loose extends Field {
  /** The object that holds it, where only this version has that either. */
  readonly owner: Loose | undefined;
  /** The objects that both versions have, from the one being planned down to the last that is on the way. */
  readonly shared: readonly Aligned[];
}

type Side = "removed" | "added";

/** How far below an object its fields are looked for. */
const DEEPEST = 3;

/** The fields in and below an object that only one version has, outermost first. */
export function looseFieldsOf(root: Aligned, settled: Settled, planner: Planner): Record<Side, Loose[]> {
  const found: Record<Side, Loose[]> = { removed: [], added: [] };
  const queue: [Path, Aligned[]][] = [[[], [root]]];
  for (const [path, shared] of queue) {
    const removed = fieldsAt(path, shared, "removed", settled.old, planner);
    const added = fieldsAt(path, shared, "added", settled.next, planner);
    // What an inner object settles among its own fields is not looked for elsewhere.
    const inner = (fields: Loose[]) =>
      fields.map((whole) => ({ ...whole, path: whole.path.slice(path.length), whole }));
    const local = path.length > 0 ? [...certainRenames(inner(removed), inner(added))].flat() : [];
    const isFree = (field: Loose): boolean => !local.some(({ whole }) => isRelated(whole, field));
    found.removed.push(...removed.filter(isFree));
    found.added.push(...added.filter(isFree));
    const place = shared.at(-1) as Aligned;
    for (const { segment, to } of shared.length < DEEPEST ? place.edges : []) {
      if (typeof segment !== "string" || !isNamed(place.old, segment) || !(typesOf(...to.old) & OBJECT)) continue;
      const next = planner.aligned(to);
      if (next)
        queue.push([
          [...path, segment],
          [...shared, next],
        ]);
    }
  }
  for (const fields of [found.removed, found.added]) fields.sort((a, b) => a.path.length - b.path.length);
  return found;
}

/** The fields that one version has in the last of the shared objects, and those within them. */
function fieldsAt(path: Path, shared: Aligned[], side: Side, settled: readonly Path[], { solver }: Planner): Loose[] {
  const place = shared.at(-1) as Aligned;
  if (place[side].length === 0) return [];
  const [fields, done] = [[] as Loose[], new Set(settled.map(formatPointer))];
  const add = (member: Member, owner?: Loose): void => {
    const field = { ...fieldAt(owner?.path ?? path, member, solver), owner, shared };
    // No path can name a field called `*`.
    if (member.name !== ANY && !done.has(formatPointer(field.path))) fields.push(field);
  };
  const { required } = new View(side === "removed" ? place.old : place.next);
  for (const { name, schema } of place[side]) add({ name, nodes: [schema], isRequired: required.has(name) });
  for (const owner of fields) {
    if (owner.path.length < path.length + DEEPEST) for (const member of membersOf(owner.nodes)) add(member, owner);
  }
  return fields;
}
