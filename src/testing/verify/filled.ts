import type { JsonValue } from "../../json/value.js";
import { ANY_TYPE, NULL } from "../../schema/types.js";
import { drawOf } from "../generate/draw.js";
import type { Random } from "../generate/random.js";
import type { Space } from "../space/space.js";
import { isTurn, replaced, type Spot, spotsOf } from "../space/spots.js";

/** How many blanks of one artifact are filled in, and how many levels down. */
const FILLED = 200;
const ROUNDS = 4;

/**
 * The artifact with something in each absent property, empty list and `null`, and in those that this brings in.
 * It stops once it has added `room` values.
 */
export function filled(space: Space, artifact: JsonValue, random: Random, room = Infinity): JsonValue {
  let [whole, left] = [artifact, FILLED];
  for (let round = 0; round < ROUNDS && left > 0; round++) {
    const blanks = spotsOf(space, whole).filter((spot) => isBlank(spot) && (round === 0 || !isTurn(spot)));
    for (const { segments, space: here, value } of blanks.slice(0, left)) {
      const isList = Array.isArray(value);
      const content = isList
        ? drawOf(here.around(value).child(0))(random, 2)
        : (drawOf(value === null ? here.ofType(ANY_TYPE & ~NULL) : here)(random, 2) ?? value);
      const grown = replaced(whole, isList ? [...segments, 0] : segments, content);
      if (!space.accepts(grown)) continue;
      whole = grown;
      room -= sizeOf(content);
      if (room <= 0) return whole;
    }
    left -= blanks.length;
  }
  return whole;
}

/** How many values there are in a value, itself included. */
export function sizeOf(value: unknown): number {
  const members = typeof value === "object" ? Object.values(value ?? {}) : [];
  return members.reduce((sum: number, member) => sum + sizeOf(member), 1);
}

function isBlank({ value, declared }: Spot): boolean {
  return declared && (value === undefined || value === null || (Array.isArray(value) && value.length === 0));
}
