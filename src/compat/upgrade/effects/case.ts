import type { Case } from "../../../operations/operation.js";
import { hasConstraints, revise, type SchemaNode } from "../../../schema/node.js";
import { NULL, OBJECT } from "../../../schema/types.js";
import { exactly, isJust, mapBounds, type Preimage } from "../preimage/bounds.js";
import { type Effect, effect, hazard, lifted } from "../preimage/effect.js";
import { byKeywords } from "../preimage/keywords.js";
import { ANYTHING, among, and, has, NOTHING, not, notOfType, ofType, when } from "../preimage/logic.js";
import { minds, slotOf } from "../preimage/members.js";
import type { Workshop } from "../preimage/workshop.js";

export function oneCase(operation: Case, workshop: Workshop, inner: Effect): Effect {
  const tags = Object.entries(operation.where ?? {});
  const test =
    operation.when === undefined
      ? and(ofType(OBJECT), ...tags.map(([name, tag]) => has([name], among([tag]))))
      : workshop.nodeOf(operation.when);

  // Settles what the tags settle, so that the cases of a union add up where they would otherwise multiply.
  const narrowed = byKeywords(workshop, (own) => {
    const clashes = tags.some(([name, tag]) => minds(own, name) && !workshop.accepts(slotOf(own, name, workshop), tag));
    if (clashes) return NOTHING;
    const names = [...(own.properties?.keys() ?? []), ...(own.required ?? [])];
    const asksMore = hasConstraints(revise(own, { properties: undefined, required: undefined }));
    const isMet = own.types & OBJECT && !asksMore && names.every((name) => tags.some(([each]) => each === name));
    return isMet ? ANYTHING : undefined;
  });
  const keepsTags = tags.length > 0 && isJust(test, inner.preimage(test));
  const preimage: Preimage = (node) => {
    const start = keepsTags ? narrowed(node).must : node;
    const bounds = inner.preimage(start);
    return isJust(start, bounds) ? exactly(node) : mapBounds(bounds, (changed) => when(test, changed, node));
  };

  const within = (node: SchemaNode): SchemaNode => when(test, node);
  const hazards = [...lifted(inner.hazards, within), hazard("case", operation, not(test), test)];
  if (keepsTags) return effect(preimage, ...hazards);
  // A result may equal a value that is outside the case, unless it stays in the case or cannot be such a value.
  const nullStaysApart = mapBounds(inner.preimage(notOfType(NULL)), (node) => when(test, node, ofType(NULL)));
  const stays = mapBounds(inner.preimage(test), within);
  return effect(preimage, ...hazards, hazard("merge", operation, not(test), test, nullStaysApart, stays));
}
