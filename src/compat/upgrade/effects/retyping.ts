import type { Operation } from "../../../operations/operation.js";
import type { SchemaNode } from "../../../schema/node.js";
import type { TypeSet } from "../../../schema/types.js";
import { type Bounds, exactly, mapBounds } from "../preimage/bounds.js";
import { type Effect, effect, type Hazard, hazard } from "../preimage/effect.js";
import { byKeywords } from "../preimage/keywords.js";
import { and, NOTHING, notOfType, ofType, or } from "../preimage/logic.js";
import type { Workshop } from "../preimage/workshop.js";

/** An operation that turns the values of one type into another, and lets the rest pass. */
export interface Retyping {
  readonly from: TypeSet;
  readonly to: TypeSet;
  /** Among the values of type `from`, those whose result meets a node's own keywords. */
  fitting(own: SchemaNode): Bounds;
  readonly hazards?: readonly Hazard[];
}

export function retyping(
  operation: Operation,
  { from, to, fitting, hazards = [] }: Retyping,
  workshop: Workshop,
): Effect {
  const preimage = byKeywords(workshop, (own) =>
    mapBounds(own.types & to ? fitting(own) : exactly(NOTHING), (changed) =>
      or(and(ofType(from), changed), and(notOfType(from), own)),
    ),
  );
  return effect(preimage, ...hazards, hazard("merge", operation, notOfType(from), notOfType(to)));
}
