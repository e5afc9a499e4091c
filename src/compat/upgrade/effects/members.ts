import type { Add, OmitValue, Operation, Remove } from "../../../operations/operation.js";
import { pathOf } from "../../../operations/path.js";
import { at } from "../preimage/at.js";
import type { Preimage } from "../preimage/bounds.js";
import { type Effect, type EffectContext, effect, merge } from "../preimage/effect.js";
import { byKeywords } from "../preimage/keywords.js";
import { ANYTHING, among, and, has, member, NOTHING, not, or, schema } from "../preimage/logic.js";
import { isRequired, minds, NO_OBJECT, recounted, slotOf, withMember } from "../preimage/members.js";
import type { Workshop } from "../preimage/workshop.js";

export function add(operation: Add, { workshop }: EffectContext): Effect {
  return atOwner(operation, workshop, (key) => {
    const preimage = byKeywords(workshop, (own) => {
      if (!minds(own, key)) return undefined;
      const slot = slotOf(own, key, workshop);
      return recounted(withMember(own, key, slot, !workshop.accepts(slot, operation.value)), not(has([key])), 1);
    });
    return effect(preimage, [], [{ ...absenceMerge(operation, key), isFilling: true }]);
  });
}

export function omit(operation: OmitValue, { workshop }: EffectContext): Effect {
  return atOwner(operation, workshop, (key) => {
    const omitted = among([operation.value]);
    const preimage = byKeywords(workshop, (own) => {
      if (!minds(own, key)) return undefined;
      const [slot, required] = [slotOf(own, key, workshop), isRequired(own, key)];
      const node = withMember(own, key, required ? and(slot, not(omitted)) : or(slot, omitted), required);
      return recounted(node, has([key], omitted), -1);
    });
    return effect(preimage, [], [absenceMerge(operation, key)]);
  });
}

export function remove(operation: Remove, { workshop }: EffectContext): Effect {
  return atOwner(operation, workshop, (key) =>
    effect(removal(key, workshop), [], [merge(operation, member(key, NOTHING))]),
  );
}

export function removal(key: string, workshop: Workshop): Preimage {
  return byKeywords(workshop, (own) => {
    if (!minds(own, key)) return undefined;
    const rest = recounted(withMember(own, key, ANYTHING), has([key]), -1);
    return isRequired(own, key) ? and(rest, NO_OBJECT) : rest;
  });
}

/** An object with the value and one without the member come out alike. */
function absenceMerge(operation: Operation & (Add | OmitValue), key: string) {
  const [neverAbsent, neverThat] = [schema({ required: [key] }), member(key, not(among([operation.value])))];
  return operation.op === "add" ? merge(operation, neverAbsent, neverThat) : merge(operation, neverThat, neverAbsent);
}

function atOwner({ path }: { path: string }, workshop: Workshop, effectFor: (key: string) => Effect): Effect {
  const segments = pathOf(path);
  return at(segments.slice(0, -1), effectFor(segments.at(-1) as string), workshop);
}
