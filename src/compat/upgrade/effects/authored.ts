import type { Call, Refuse, Reserve } from "../../../operations/operation.js";
import { NO_TYPE } from "../../../schema/types.js";
import { exactly } from "../preimage/bounds.js";
import { type Effect, effect, hazard } from "../preimage/effect.js";
import { ANYTHING, NOTHING } from "../preimage/logic.js";
import type { Workshop } from "../preimage/workshop.js";

// The operations that do what their author says, by a condition or by a function.

export function refusal(operation: Refuse | Reserve, workshop: Workshop): Effect {
  const { unless } = operation;
  return effect(exactly, hazard("refusal", operation, unless === undefined ? NOTHING : workshop.nodeOf(unless)));
}

/**
 * Nothing is known of a function, so it gets the benefit of every doubt: its result meets what it should and misses
 * what it should not. That turns the bounds round. What is then proved is all but the function.
 */
export function call(_: Call, workshop: Workshop): Effect {
  return effect((node) => {
    workshop.open(node);
    return node === ANYTHING || node.types === NO_TYPE ? exactly(node) : { must: ANYTHING, may: NOTHING };
  });
}
