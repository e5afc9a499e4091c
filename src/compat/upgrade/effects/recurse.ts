import type { Recurse } from "../../../operations/operation.js";
import { pathOf } from "../../../operations/path.js";
import type { SchemaNode } from "../../../schema/node.js";
import { at } from "../preimage/at.js";
import { type Bounds, chain, exactly, isExact, type Preimage } from "../preimage/bounds.js";
import { type Effect, hazardsAfter, restated } from "../preimage/effect.js";
import { ANYTHING, and, NOTHING } from "../preimage/logic.js";
import { Undecided, type Workshop } from "../preimage/workshop.js";

/** A recursive schema soon comes back to itself. Past so many uses, the operations are making new nodes at each. */
const DEEPEST = 8;

/** The effect at one use is that of the operations and of itself at the next uses, so its schemas are cyclic. */
export function recurse(operation: Recurse, workshop: Workshop, inner: Effect): Effect {
  const known = new Map<SchemaNode, SchemaNode>([ANYTHING, NOTHING].map((node) => [node, node]));
  let depth = 0;
  const finish = (placeholder: SchemaNode, parts: readonly Bounds[]): void => {
    if (!parts.every(isExact)) throw new Undecided('no schema states just what the operations in a "recurse" do');
    workshop.finish(placeholder, and(...parts.map(({ must }) => must)));
  };
  const preimage: Preimage = (node) => {
    if (!known.has(node)) {
      if (++depth > DEEPEST) throw new Undecided('operations in a "recurse" reach into the next use');
      const placeholder = workshop.placeholder();
      known.set(node, placeholder);
      finish(placeholder, [chain(steps.map((step) => step.preimage))(node)]);
      depth--;
    }
    return exactly(known.get(node) as SchemaNode);
  };

  const self: Effect = { preimage, hazards: restated(inner.hazards, () => exactly(workshop.placeholder())) };
  const next = operation.through.map((pointer) => at(pathOf(pointer), self, workshop));
  const steps = operation.outerFirst ? [inner, ...next] : [...next, inner];
  // Each step has the safe sets of `inner`, in one order. A value is safe at this use where it is in every step.
  const sets = steps.map((step, index) => hazardsAfter(steps.slice(0, index), step).flatMap(({ safe }) => safe));
  for (const [index, { must }] of self.hazards.flatMap(({ safe }) => safe).entries()) {
    const parts = sets.map((ofStep) => ofStep[index] as Bounds);
    finish(must, parts);
  }
  return self;
}
