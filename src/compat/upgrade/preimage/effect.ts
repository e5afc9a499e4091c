import type { Condition, Operation } from "../../../operations/operation.js";
import type { SchemaNode } from "../../../schema/node.js";
import { type Bounds, exactly, mapBounds, type Preimage, preimageOfBounds } from "./bounds.js";
import type { Workshop } from "./workshop.js";

/** An operation refuses the values outside `passing`. */
export interface Guard {
  readonly operation: Operation;
  readonly passing: Bounds;
}

/** A way in which an operation may give two values one result. It cannot, among values that all meet one of `safe`. */
export interface Merge {
  readonly operation: Operation;
  /** The likeliest comes last. */
  readonly safe: readonly Bounds[];
  /** Set where one of the two has just what the operation would have put there. */
  readonly isFilling?: boolean;
}

/** What operations do, as schemas over the values that they are handed. */
export interface Effect {
  readonly preimage: Preimage;
  /** In the order in which they apply. */
  readonly guards: readonly Guard[];
  readonly merges: readonly Merge[];
  /** For each `case`, the values in which it never applies, and those in which it always does. */
  readonly cases: readonly Bounds[];
}

export interface EffectContext {
  readonly workshop: Workshop;
  nodeOf(condition: Condition): SchemaNode;
  effectOf(operations: readonly Operation[]): Effect;
}

export function effect(
  preimage: Preimage,
  guards: readonly Guard[] = [],
  merges: readonly Merge[] = [],
  cases: readonly Bounds[] = [],
): Effect {
  return { preimage, guards, merges, cases };
}

export const guard = (operation: Operation, passing: SchemaNode): Guard => ({ operation, passing: exactly(passing) });
export const merge = (operation: Operation, ...safe: SchemaNode[]): Merge => ({ operation, safe: safe.map(exactly) });

/** The guards, merges and cases of an effect, each restated by `change`. */
export function restated(
  { guards, merges, cases }: Effect,
  change: (bounds: Bounds) => Bounds,
): [Guard[], Merge[], Bounds[]] {
  return [
    guards.map((each) => ({ ...each, passing: change(each.passing) })),
    merges.map((each) => ({ ...each, safe: each.safe.map(change) })),
    cases.map(change),
  ];
}

/** As `restated`, for a change that keeps a smaller set smaller. */
export function lifted(inner: Effect, lift: (node: SchemaNode) => SchemaNode): [Guard[], Merge[], Bounds[]] {
  return restated(inner, (bounds) => mapBounds(bounds, lift));
}

/** One effect after another. */
export function sequence(effects: readonly Effect[]): Effect {
  if (effects.length === 1) return effects[0] as Effect;
  const before = (end: number, start: Bounds): Bounds => {
    let bounds = start;
    for (let index = end - 1; index >= 0; index--)
      bounds = preimageOfBounds((effects[index] as Effect).preimage, bounds);
    return bounds;
  };
  const parts = effects.map((each, index) => restated(each, (bounds) => before(index, bounds)));
  return effect(
    (node) => before(effects.length, exactly(node)),
    parts.flatMap(([guards]) => guards),
    parts.flatMap(([, merges]) => merges),
    parts.flatMap(([, , cases]) => cases),
  );
}
