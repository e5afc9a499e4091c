import { appendPointer, type Segment } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { ARRAY, OBJECT } from "../../schema/types.js";
import type { Solution } from "../../solver/solver.js";
import { find } from "../generate/find.js";
import type { Space } from "../space/space.js";
import { replaced } from "../space/spots.js";

/** A place that artifacts can have, with the branches that they take on the way to it. */
export interface Position {
  readonly space: Space;
  readonly path: string;
  /** `host` is a value of the parent that had room for this position. */
  readonly above?: { readonly parent: Position; readonly segment: Segment; host?: JsonValue } | undefined;
}

export function positionBelow(position: Position, segment: Segment, spelt: boolean): Position {
  const parent = { ...position, space: position.space.ofType(typeof segment === "number" ? ARRAY : OBJECT) };
  const path = appendPointer(position.path, spelt ? segment : "*");
  return { space: parent.space.child(segment), path, above: { parent, segment } };
}

/**
 * A whole artifact that has `value`, or else another that `wanted` accept, at the position. Level by level, the value is
 * put into a small parent, and the solver is asked only where the parent then breaks.
 */
export function embed(position: Position, wanted: () => readonly SchemaNode[], value: JsonValue): Solution {
  if (position.above === undefined) return { status: "found", value };
  const { parent, segment, host = parent.space.smallest } = position.above;
  const { universe, given } = parent.space;
  const holding = () => [...given, holder(universe.anything, wanted(), segment)];
  if (host !== undefined && !(Array.isArray(host) && host.length < (segment as number))) {
    const filled = replaced(host, [segment], value);
    if (parent.space.accepts(filled)) return embed(parent, holding, filled);
  }
  const solution = find(universe.space(...holding()));
  if (solution.status !== "found") return solution;
  position.above.host = solution.value;
  return embed(parent, holding, solution.value);
}

/** Accepts the values that have what all of `wanted` accept at `segment`. */
function holder(anything: SchemaNode, wanted: readonly SchemaNode[], segment: Segment): SchemaNode {
  const child = derive(anything, { allOf: wanted });
  return typeof segment === "string"
    ? derive(anything, { required: [segment], properties: new Map([[segment, child]]) })
    : derive(anything, { minItems: segment + 1, prefixItems: [...Array(segment).fill(anything), child] });
}
