import type { JsonValue } from "../../json/value.js";
import { ANY_TYPE, NULL } from "../../schema/types.js";
import { drawOf } from "../generate/draw.js";
import type { Random } from "../generate/random.js";
import type { Space } from "../space/space.js";
import { isTurn, replaced, type Spot, spotsOf } from "../space/spots.js";

/** How many blanks of one artifact are filled in, and how many levels down. */
const FILLED = 200;
const ROUNDS = 4;

/** The artifact with something in each absent property, empty list and `null`, and in those that this brings in. */
export function filled(space: Space, artifact: JsonValue, random: Random): JsonValue {
  let [whole, left] = [artifact, FILLED];
  for (let round = 0; round < ROUNDS && left > 0; round++) {
    const blanks = spotsOf(space, whole).filter((spot) => isBlank(spot) && (round === 0 || !isTurn(spot)));
    for (const { segments, space: here, value } of blanks.slice(0, left)) {
      const grown = Array.isArray(value)
        ? replaced(whole, [...segments, 0], drawOf(here.around(value).child(0))(random, 2))
        : replaced(whole, segments, drawOf(value === null ? here.ofType(ANY_TYPE & ~NULL) : here)(random, 2) ?? value);
      if (space.accepts(grown)) whole = grown;
    }
    left -= blanks.length;
  }
  return whole;
}

function isBlank({ value, declared }: Spot): boolean {
  return declared && (value === undefined || value === null || (Array.isArray(value) && value.length === 0));
}
