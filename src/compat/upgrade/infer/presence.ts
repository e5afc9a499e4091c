import { formatPointer } from "../../../json/pointer.js";
import { type ExactValue, isPlain } from "../../../json/value.js";
import { ANY, type Path } from "../../../operations/path.js";
import { NULL, OBJECT } from "../../../schema/types.js";
import { acceptsAll, conjuncts, typesOf } from "../../../view/parts.js";
import { View } from "../../../view/view.js";
import type { Aligned } from "../../align/align.js";
import { impliedValues } from "../places.js";
import type { Plan } from "./plan.js";
import type { Planner } from "./planner.js";
import { type Member, memberIn, type Nodes } from "./reading.js";

/** The conversions of the fields that both versions of an object have, with what their presence needs. */
export function planPresence({ old, next }: Aligned, conversions: Plan, planner: Planner): Plan {
  if (!(typesOf(...old, ...next) & OBJECT)) return conversions;
  const [before, after] = [new View(old), new View(next)];
  return [...after.names]
    .filter((name) => name !== ANY && before.names.has(name) && before.required.has(name) !== after.required.has(name))
    .reduce(
      (plan, name) => withPresence([name], memberIn(before, name), memberIn(after, name), plan, planner),
      conversions,
    );
}

/** An old default is an old value, so it is filled in before the conversions. All else comes after them. */
export function withPresence(path: Path, from: Member, to: Member, conversions: Plan, planner: Planner): Plan {
  const presence = presenceOf(path, from, to, planner);
  const [implied] = impliedValues(conjuncts(from.nodes), []);
  const isOld = presence.some((each) => each.op === "add" && each.value === implied);
  return isOld ? [...presence, ...conversions] : [...conversions, ...presence];
}

/** For a field that has become required, or optional: what stands for no value in each version. */
function presenceOf(path: Path, from: Member, to: Member, planner: Planner): Plan {
  if (from.isRequired === to.isRequired) return [];
  const [required, optional] = from.isRequired ? [from.nodes, to.nodes] : [to.nodes, from.nodes];
  const filled = to.isRequired ? filling(path, from.nodes, to.nodes, planner) : [];
  const nullMeansAbsent = typesOf(...required) & NULL & ~typesOf(...optional) && !required.every(acceptsAll);
  if (filled.length > 0 || !nullMeansAbsent) return filled;
  return [{ op: to.isRequired ? "add" : "omit", path: formatPointer(path), value: null }];
}

/** The `add` for a field that is now required, where the schemas say what its absence meant. */
export function filling(path: Path, old: Nodes, next: Nodes, { solver }: Planner): Plan {
  const [value] = impliedValues(conjuncts(old), conjuncts(next)) as ExactValue[];
  if (value === undefined || !isPlain(value) || !next.every((node) => solver.accepts(node, value))) return [];
  return [{ op: "add", path: formatPointer(path), value }];
}
