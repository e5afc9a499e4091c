import type { Operation } from "../../../operations/operation.js";
import { pathOf } from "../../../operations/path.js";
import type { SchemaNode } from "../../../schema/node.js";
import type { TypeSet } from "../../../schema/types.js";
import { at } from "../preimage/at.js";
import { type Bounds, exactly, mapBounds } from "../preimage/bounds.js";
import { type Effect, effect, type Guard, type Merge, merge } from "../preimage/effect.js";
import { byKeywords } from "../preimage/keywords.js";
import { and, NOTHING, notOfType, ofType, or } from "../preimage/logic.js";
import type { Workshop } from "../preimage/workshop.js";

/** An operation that turns the values of one type into another, and lets the rest pass. */
export interface Retyping {
  readonly from: TypeSet;
  readonly to: TypeSet;
  /** Among the values of type `from`, those whose result meets a node's own keywords. */
  fitting(own: SchemaNode): Bounds;
  readonly guards?: readonly Guard[];
  readonly merges?: readonly Merge[];
}

export function retyping(operation: Operation & { path: string }, how: Retyping, workshop: Workshop): Effect {
  const { from, to, guards = [], merges = [] } = how;
  const preimage = byKeywords(workshop, (own) =>
    mapBounds(own.types & to ? how.fitting(own) : exactly(NOTHING), (fitting) =>
      or(and(ofType(from), fitting), and(notOfType(from), own)),
    ),
  );
  const meetsItsOwn = merge(operation, notOfType(from), notOfType(to));
  return at(pathOf(operation.path), effect(preimage, guards, [...merges, meetsItsOwn]), workshop);
}
