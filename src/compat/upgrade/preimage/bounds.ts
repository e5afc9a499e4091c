import type { SchemaNode } from "../../../schema/node.js";
import { or } from "./logic.js";

/**
 * A set of values that a schema may be unable to state: all that meet `must` are in it, and all in it meet `may`.
 * Mostly it can, and the two are one node.
 */
export interface Bounds {
  readonly must: SchemaNode;
  readonly may: SchemaNode;
}

export type Side = keyof Bounds;

export const exactly = (node: SchemaNode): Bounds => ({ must: node, may: node });
export const isExact = ({ must, may }: Bounds): boolean => must === may;
export const isJust = (node: SchemaNode, { must, may }: Bounds): boolean => must === node && may === node;

/** At least the values in the set. A function turns the bounds round, so both count. */
export const widest = ({ must, may }: Bounds): SchemaNode => (must === may ? must : or(may, must));

/** Builds each side from the parts, and only once where they are all exact. */
export function combine(parts: readonly Bounds[], build: (side: Side) => SchemaNode): Bounds {
  return parts.every(isExact) ? exactly(build("must")) : { must: build("must"), may: build("may") };
}

export function mapBounds(bounds: Bounds, change: (node: SchemaNode) => SchemaNode): Bounds {
  return combine([bounds], (side) => change(bounds[side]));
}

/**
 * The *preimage* of a schema under an operation: the values whose result the schema accepts. What it says of a value
 * that the operation refuses is of no account.
 */
export type Preimage = (node: SchemaNode) => Bounds;

/** The preimage of a set under one operation after another. */
export function pullBack(bounds: Bounds, preimages: readonly Preimage[]): Bounds {
  return preimages.reduceRight(
    ({ must, may }, preimage) =>
      must === may ? preimage(must) : { must: preimage(must).must, may: preimage(may).may },
    bounds,
  );
}

export function chain(preimages: readonly Preimage[]): Preimage {
  return (node) => pullBack(exactly(node), preimages);
}
