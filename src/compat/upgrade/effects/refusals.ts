import type { Refuse, Reserve } from "../../../operations/operation.js";
import { pathOf } from "../../../operations/path.js";
import { exactly } from "../preimage/bounds.js";
import { type Effect, type EffectContext, effect, guard } from "../preimage/effect.js";
import { every, NOTHING } from "../preimage/logic.js";

export function refusal(operation: Refuse | Reserve, { nodeOf }: EffectContext): Effect {
  const { path, unless } = operation;
  return effect(exactly, [guard(operation, every(pathOf(path), unless === undefined ? NOTHING : nodeOf(unless)))]);
}
