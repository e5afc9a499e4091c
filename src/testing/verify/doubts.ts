import { jsonEqual } from "../../json/equal.js";
import { valueAt } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { drawOf, listedValues } from "../generate/draw.js";
import { seeded } from "../generate/random.js";
import { declaredPart } from "../space/declared.js";
import { replaced, type Spot } from "../space/spots.js";
import type { Difference } from "./differences.js";
import { firstChange } from "./first-change.js";
import { nearby } from "./nearby.js";
import { describeValue } from "./properties/property.js";
import type { Reader } from "./reader.js";
import type { Warning } from "./result.js";

/** Two artifacts that normalize alike, and the declared part of their result. */
export interface Collision {
  reader: Reader;
  artifacts: [JsonValue, JsonValue];
  kept: JsonValue;
}

/** A warning where the difference may well mean nothing. Without one, it is data that a writer sent and readers lose. */
export function doubtAbout(difference: Difference, collision: Collision): Omit<Warning, "versions"> | undefined {
  const { spot, other, kind } = difference;
  const { path, value } = spot;
  const place = path || "the root";
  if (kind === "order") {
    const message = `The order of the items at ${place} is lost. If it means nothing, say so with uniqueItems or in \`loses\`.`;
    return { kind, path, message };
  }
  if (value !== undefined && other !== undefined) {
    if (!isShorthand(value, other) && !isShorthand(other, value)) return undefined;
    const message = `A bare value at ${place} normalizes like a list or object around it. If they mean the same, all is well.`;
    return { kind: "shorthand", path, message };
  }
  // A map's keys are data, so no entry is a default.
  if (!spot.above?.here.names.has(spot.segments.at(-1) as string)) return undefined;
  const sent = (value === undefined ? other : value) as JsonValue;
  const sender = collision.artifacts[value === undefined ? 1 : 0];
  if (kind === "value" && !isFilledIn(spot, sent, sender, collision)) return undefined;
  const message = `An absent ${place} normalizes like ${describeValue(sent)}. If that is what leaving it out means, give it that "default" in the version's schema.`;
  return { kind: "default", path, message };
}

/** `"a"` beside `["a"]` or `{ "name": "a" }`. */
function isShorthand(bare: JsonValue, wrapped: JsonValue): boolean {
  if (typeof wrapped !== "object" || wrapped === null) return false;
  if (Array.isArray(wrapped)) return !Array.isArray(bare) && jsonEqual(wrapped, [bare]);
  return typeof bare !== "object" && Object.values(wrapped).includes(bare);
}

/**
 * Tells `count ?? 0`, which takes absent for a value, from `count || undefined`, which takes a value for absent. A
 * third value shows where in the result the property goes, and the one that was sent must have arrived there.
 */
function isFilledIn(spot: Spot, sent: JsonValue, sender: JsonValue, { reader, kept }: Collision): boolean {
  const stated = spot.space.nodes.some(({ source }) => source?.default !== undefined);
  if (stated && sent !== null) return false;
  const random = seeded(0);
  const drawn = [1, 2, 4, 4, 8].map((size) => drawOf(spot.space)(random, size));
  for (const third of [...nearby(spot.space, sent), ...(listedValues(spot.space) ?? []).slice(0, 8), ...drawn]) {
    const variant = third ? replaced(sender, spot.segments, third) : undefined;
    const outcome = variant !== undefined && reader.space.accepts(variant) ? reader.read(variant) : undefined;
    const result = outcome?.ok ? declaredPart(reader.normalized, outcome.value) : kept;
    const place = firstChange(kept, result);
    if (place === undefined) continue;
    const arrived = valueAt(kept, place) as JsonValue | undefined;
    if (arrived === sent) return true;
    if (arrived === undefined || arrived === null) {
      // An empty list adds no item, and `false` no flag. Nor is `null` dropped where the result has no room for it.
      if (typeof sent === "object" && sent !== null && isShown(kept, place.slice(0, -1), sent)) return true;
      const isBlank = sent === false || (typeof sent === "object" && Object.keys(sent ?? {}).length === 0);
      if (arrived === undefined && typeof place.at(-1) === "number") return isBlank;
      return isBlank && sent !== false && !reader.normalized.accepts(replaced(kept, place, sent));
    }
    // Where other values arrive as they are, one that is replaced is not the default.
    return sent === null || valueAt(result, place) !== third;
  }
  return isShown(kept, spot.segments, sent);
}

function isShown(result: JsonValue, place: Spot["segments"], value: JsonValue): boolean {
  return firstChange(valueAt(result, place), value) === undefined;
}
