import type { Recurse } from "../../../operations/operation.js";
import { pathOf } from "../../../operations/path.js";
import type { SchemaNode } from "../../../schema/node.js";
import { at } from "../preimage/at.js";
import { type Bounds, exactly, isExact, type Preimage } from "../preimage/bounds.js";
import { type Effect, type EffectContext, effect, restated, sequence } from "../preimage/effect.js";
import { ANYTHING, and, NOTHING } from "../preimage/logic.js";
import { Undecided } from "../preimage/workshop.js";

/** A recursive schema soon comes back to itself. Past so many uses, the operations are making new nodes at each. */
const DEEPEST = 8;

/** The effect at one use is that of the operations and of itself at the next uses, so its schemas are cyclic. */
export function recurse(operation: Recurse, context: EffectContext): Effect {
  const { workshop } = context;
  const inner = context.effectOf(operation.operations);
  const known = new Map<SchemaNode, SchemaNode>([ANYTHING, NOTHING].map((node) => [node, node]));
  let depth = 0;
  const finish = (placeholder: SchemaNode, parts: readonly Bounds[]): void => {
    if (!parts.every(isExact)) throw new Undecided('no schema states just what the operations in a "recurse" do');
    workshop.finish(placeholder, and(...parts.map(({ must }) => must)));
  };
  const steps: Effect[] = [];
  const preimage: Preimage = (node) => {
    if (!known.has(node)) {
      if (++depth > DEEPEST) throw new Undecided('operations in a "recurse" reach into the next use');
      const placeholder = workshop.placeholder();
      known.set(node, placeholder);
      finish(placeholder, [sequence(steps.map((step) => effect(step.preimage))).preimage(node)]);
      depth--;
    }
    return exactly(known.get(node) as SchemaNode);
  };

  const self = effect(preimage, ...restated(inner, () => exactly(workshop.placeholder())));
  const next = operation.through.map((pointer) => at(pathOf(pointer), self, workshop));
  steps.push(...(operation.outerFirst ? [inner, ...next] : [...next, inner]));
  // Each step has the guards, merges and cases of `inner`, in one order.
  const { guards, merges, cases } = sequence(steps);
  const alike = <Item>(items: readonly Item[], index: number): Item[] =>
    items.filter((_, each) => each % (items.length / steps.length) === index);
  for (const [index, { passing }] of self.guards.entries()) {
    finish(
      passing.must,
      alike(guards, index).map((each) => each.passing),
    );
  }
  for (const [index, { safe }] of self.merges.entries()) {
    for (const [option, { must }] of safe.entries()) {
      finish(
        must,
        alike(merges, index).map((each) => each.safe[option] as Bounds),
      );
    }
  }
  for (const [index, { must }] of self.cases.entries()) finish(must, alike(cases, index));
  return at(pathOf(operation.path), self, workshop);
}
