import type { Segment } from "../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../json/value.js";
import { ANY_TYPE, NULL } from "../../schema/types.js";
import { isMap } from "../space/declared.js";
import type { Space } from "../space/space.js";
import { isTurn, replaced, type Spot, spotsOf } from "../space/spots.js";
import { drawOf } from "./draw.js";
import { keySpace } from "./objects.js";
import type { Random } from "./random.js";

/** How many levels of what is added are filled in themselves. */
const ROUNDS = 4;

/**
 * A valid value with something in each absent property and `null`, and with `items` items or entries in each list and
 * map, the shallowest first. It stops once it has drawn `room` values.
 */
export function grown(space: Space, value: JsonValue, random: Random, items: number, room: number): JsonValue {
  let [whole, left] = [value, room];
  for (let round = 0; round < ROUNDS; round++) {
    for (const spot of spotsOf(space, whole)) {
      if (!spot.declared || ((round > 0 || items > 1) && isTurn(spot))) continue;
      for (const [segments, blank] of blanksAt(spot, random, items)) {
        const part = drawOf(blank)(random, 2);
        const larger = replaced(whole, segments, part);
        left -= sizeOf(part);
        if (part === undefined || !space.accepts(larger)) break;
        whole = larger;
      }
      if (left <= 0) return whole;
    }
  }
  return whole;
}

/** The places at or just below a spot that are to be filled, each with what may stand there. */
function* blanksAt(
  { segments, space, value }: Spot,
  random: Random,
  items: number,
): Iterable<[readonly Segment[], Space]> {
  if (value === undefined || value === null) yield [segments, space.ofType(ANY_TYPE & ~NULL)];
  if (typeof value !== "object" || value === null) return;
  const here = space.around(value);
  if (isJsonObject(value) && !isMap(here)) return;
  for (let size = Object.keys(value).length; size < items; size++) {
    const segment = Array.isArray(value) ? size : (drawOf(keySpace(here))(random, 1) as string | undefined);
    // A key that is drawn again would replace an entry, whose spots are still to come.
    if (segment !== undefined && !Object.hasOwn(value, segment)) yield [[...segments, segment], here.child(segment)];
  }
}

/** How many values there are in a value, itself included. */
export function sizeOf(value: unknown): number {
  const members = typeof value === "object" ? Object.values(value ?? {}) : [];
  return members.reduce((sum: number, member) => sum + sizeOf(member), 1);
}
