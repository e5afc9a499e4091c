import type { Case } from "../../../operations/operation.js";
import { pathOf } from "../../../operations/path.js";
import { hasConstraints, revise, type SchemaNode } from "../../../schema/node.js";
import { NULL, OBJECT } from "../../../schema/types.js";
import { at } from "../preimage/at.js";
import { exactly, mapBounds, type Preimage } from "../preimage/bounds.js";
import { type Effect, type EffectContext, effect, lifted } from "../preimage/effect.js";
import { byKeywords } from "../preimage/keywords.js";
import { ANYTHING, among, and, has, NOTHING, not, notOfType, ofType, when } from "../preimage/logic.js";
import { minds, slotOf } from "../preimage/members.js";

export function oneCase(operation: Case, context: EffectContext): Effect {
  const { workshop } = context;
  const tags = Object.entries(operation.where ?? {});
  const test =
    operation.when === undefined
      ? and(ofType(OBJECT), ...tags.map(([name, tag]) => has([name], among([tag]))))
      : context.nodeOf(operation.when);
  const inner = context.effectOf(operation.operations);

  // Settles what the tags settle, so that the cases of a union add up where they would otherwise multiply.
  const narrowed = byKeywords(workshop, (own) => {
    const clashes = tags.some(([name, tag]) => minds(own, name) && !workshop.accepts(slotOf(own, name, workshop), tag));
    if (clashes) return NOTHING;
    const names = [...(own.properties?.keys() ?? []), ...(own.required ?? [])];
    const asksMore = hasConstraints(revise(own, { properties: undefined, required: undefined }));
    const isMet = own.types & OBJECT && !asksMore && names.every((name) => tags.some(([each]) => each === name));
    return isMet ? ANYTHING : undefined;
  });
  const keepsTags = tags.length > 0 && inner.preimage(test).must === test && inner.preimage(test).may === test;
  const preimage: Preimage = (node) => {
    const start = keepsTags ? narrowed(node).must : node;
    const bounds = inner.preimage(start);
    if (bounds.must === start && bounds.may === start) return exactly(node);
    return mapBounds(bounds, (changed) => when(test, changed, node));
  };

  const within = (node: SchemaNode): SchemaNode => when(test, node);
  const [guards, merges, cases] = lifted(inner, within);
  // A result may equal a value that is outside the case, unless it stays in the case or cannot be such a value.
  const nullStaysApart = mapBounds(inner.preimage(notOfType(NULL)), (node) => when(test, node, ofType(NULL)));
  const safe = [exactly(not(test)), exactly(test), nullStaysApart, mapBounds(inner.preimage(test), within)];
  const own = keepsTags ? [] : [{ operation, safe }];
  return at(
    pathOf(operation.path),
    effect(preimage, guards, [...merges, ...own], [...cases, ...safe.slice(0, 2)]),
    workshop,
  );
}
