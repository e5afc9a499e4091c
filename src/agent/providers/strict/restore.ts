import { remembered } from "../../../collections/once.js";
import { isJsonObject, type JsonObject, type JsonValue, setOwn } from "../../../json/value.js";
import { typeOf } from "../../../schema/types.js";
import { accepts } from "../../document.js";
import type { Slot, Variant } from "./variant.js";

/** Takes out the nulls that stand for absent properties. Nothing else changes: what does not fit stays, to be reported. */
export function restore(reply: JsonValue, root: Slot): JsonValue {
  // Branches of a union that are tried in turn share their members' work; recursive ones would be exponential without.
  const restored = new Map<Variant, Map<JsonValue, JsonValue>>();

  function inSlot(value: JsonValue, slot: Slot | undefined): JsonValue {
    if (slot === undefined || typeof value !== "object" || value === null) return value;
    const typed = slot.variants.filter(({ type }) => type === typeOf(value));
    // A strict reply has every property of its branch, and no other.
    const exact = typed.filter((variant) => !isJsonObject(value) || hasJustTheMembers(value, variant));
    const candidates = exact.length > 0 ? exact : typed;
    if (candidates.length <= 1) return candidates[0] ? asVariant(value, candidates[0]) : value;
    const meant = candidates.find((variant) => accepts(variant.whole, restoredAs(value, variant)));
    return restoredAs(value, meant ?? (candidates[0] as Variant));
  }

  function restoredAs(value: JsonObject | JsonValue[], variant: Variant): JsonValue {
    const known = remembered(restored, variant, () => new Map<JsonValue, JsonValue>());
    return remembered(known, value, () => asVariant(value, variant));
  }

  function asVariant(value: JsonObject | JsonValue[], { members, items }: Variant): JsonValue {
    if (Array.isArray(value)) return value.map((item) => inSlot(item, items));
    const object: JsonObject = {};
    for (const [name, child] of Object.entries(value)) {
      const member = members.get(name);
      if (child !== null || member?.absence !== "null") setOwn(object, name, inSlot(child, member));
    }
    return object;
  }

  return inSlot(reply, root);
}

function hasJustTheMembers(value: JsonObject, { members }: Variant): boolean {
  const names = Object.keys(value);
  return names.length === members.size && names.every((name) => members.has(name));
}
