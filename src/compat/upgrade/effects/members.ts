import type { Add, OmitValue, Remove } from "../../../operations/operation.js";
import { memberOf } from "../../../operations/scope.js";
import type { Preimage } from "../preimage/bounds.js";
import { type Effect, effect, hazard } from "../preimage/effect.js";
import { byKeywords } from "../preimage/keywords.js";
import { ANYTHING, among, and, has, member, NOTHING, not, or, schema } from "../preimage/logic.js";
import { isRequired, minds, NO_OBJECT, recounted, slotOf, withMember } from "../preimage/members.js";
import type { Workshop } from "../preimage/workshop.js";

export function add(operation: Add, workshop: Workshop): Effect {
  const [key, added] = [memberOf(operation), among([operation.value])];
  const preimage = byKeywords(workshop, (own) => {
    if (!minds(own, key)) return undefined;
    const slot = slotOf(own, key, workshop);
    return recounted(withMember(own, key, slot, !workshop.accepts(slot, operation.value)), not(has([key])), 1);
  });
  // An object with the value and one without the member come out alike, here and in `omit`.
  return effect(preimage, hazard("filling", operation, schema({ required: [key] }), member(key, not(added))));
}

export function omit(operation: OmitValue, workshop: Workshop): Effect {
  const [key, omitted] = [memberOf(operation), among([operation.value])];
  const preimage = byKeywords(workshop, (own) => {
    if (!minds(own, key)) return undefined;
    const [slot, required] = [slotOf(own, key, workshop), isRequired(own, key)];
    const node = withMember(own, key, required ? and(slot, not(omitted)) : or(slot, omitted), required);
    return recounted(node, has([key], omitted), -1);
  });
  return effect(preimage, hazard("merge", operation, member(key, not(omitted)), schema({ required: [key] })));
}

export function remove(operation: Remove, workshop: Workshop): Effect {
  const key = memberOf(operation);
  return effect(removal(key, workshop), hazard("merge", operation, member(key, NOTHING)));
}

export function removal(key: string, workshop: Workshop): Preimage {
  return byKeywords(workshop, (own) => {
    if (!minds(own, key)) return undefined;
    const rest = recounted(withMember(own, key, ANYTHING), has([key]), -1);
    return isRequired(own, key) ? and(rest, NO_OBJECT) : rest;
  });
}
