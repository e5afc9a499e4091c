import type { Operation } from "../../../operations/operation.js";
import type { SchemaNode } from "../../../schema/node.js";
import { type Bounds, exactly, mapBounds, type Preimage, pullBack, widest } from "./bounds.js";
import { and } from "./logic.js";

/** Something that an operation may do, though not among values that all lie in one of the `safe` sets. */
export interface Hazard {
  /**
   * `refusal`: it refuses a value, and there is one safe set. `merge`: it gives two values one result. `filling`: the
   * same, where one of the two has just what it would have put there. `case`: it applies to some values and not others.
   */
  readonly kind: "refusal" | "merge" | "filling" | "case";
  readonly operation: Operation;
  /** The likeliest comes last. */
  readonly safe: readonly Bounds[];
}

/** What operations do, as schemas over the values that they are handed. */
export interface Effect {
  readonly preimage: Preimage;
  /** In the order in which they apply. */
  readonly hazards: readonly Hazard[];
}

export const effect = (preimage: Preimage, ...hazards: Hazard[]): Effect => ({ preimage, hazards });

export function hazard(kind: Hazard["kind"], operation: Operation, ...safe: (SchemaNode | Bounds)[]): Hazard {
  return { kind, operation, safe: safe.map((each) => ("must" in each ? each : exactly(each))) };
}

export const isRefusing = ({ kind }: Hazard): boolean => kind === "refusal";
export const isMerge = ({ kind }: Hazard): boolean => kind === "merge" || kind === "filling";

/** The values that a refusal lets pass. */
export const passing = ({ safe }: Hazard): Bounds => safe[0] as Bounds;

/** At least the values that none of the hazards refuses. */
export function mayPass(hazards: readonly Hazard[]): SchemaNode {
  return and(...hazards.filter(isRefusing).map(passing).map(widest));
}

/** The hazards, with each safe set restated by `change`. */
export function restated(hazards: readonly Hazard[], change: (bounds: Bounds) => Bounds): Hazard[] {
  return hazards.map((each) => ({ ...each, safe: each.safe.map(change) }));
}

/** As `restated`, for a change that keeps a smaller set smaller. */
export function lifted(hazards: readonly Hazard[], lift: (node: SchemaNode) => SchemaNode): Hazard[] {
  return restated(hazards, (bounds) => mapBounds(bounds, lift));
}

/** The hazards of an effect, over the values that earlier effects are handed. */
export function hazardsAfter(earlier: readonly Effect[], { hazards }: Effect): Hazard[] {
  const preimages = earlier.map(({ preimage }) => preimage);
  return restated(hazards, (bounds) => pullBack(bounds, preimages));
}
