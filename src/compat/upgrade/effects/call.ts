import type { Call } from "../../../operations/operation.js";
import { pathOf } from "../../../operations/path.js";
import { NO_TYPE } from "../../../schema/types.js";
import { at } from "../preimage/at.js";
import { exactly, type Preimage } from "../preimage/bounds.js";
import { type Effect, type EffectContext, effect } from "../preimage/effect.js";
import { ANYTHING, NOTHING } from "../preimage/logic.js";

/**
 * Nothing is known of a function, so it gets the benefit of every doubt: its result meets what it should and misses
 * what it should not. That turns the bounds round. What is then proved is all but the function.
 */
export function call({ path }: Call, { workshop }: EffectContext): Effect {
  const preimage: Preimage = (node) => {
    workshop.open(node);
    return node === ANYTHING || node.types === NO_TYPE ? exactly(node) : { must: ANYTHING, may: NOTHING };
  };
  return at(pathOf(path), effect(preimage), workshop);
}
