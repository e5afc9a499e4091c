import type { JsonValue } from "../../json/value.js";
import { drawOf } from "../generate/draw.js";
import { seeded } from "../generate/random.js";
import { simpler } from "../generate/shrink.js";
import type { Space } from "../space/space.js";
import { replaced, type Spot, spotsOf } from "../space/spots.js";
import { nearby } from "./nearby.js";

/** Shrinking stops after trying this many characters of artifacts, each of which counts as at least 200. */
const EFFORT = 600_000;

/** What `failing` gives for the simplest valid artifact, from `start` down, for which it gives anything. */
export function minimize<T>(
  space: Space,
  start: JsonValue,
  found: T,
  failing: (artifact: JsonValue) => T | undefined,
): T {
  let [artifact, best, effort] = [start, found, EFFORT];
  for (let improved = true; improved && effort > 0; ) {
    improved = false;
    for (const candidate of simpler(space, artifact)) {
      effort -= Math.max(200, JSON.stringify(candidate).length);
      const failure = failing(candidate);
      improved = failure !== undefined;
      if (failure !== undefined) [artifact, best] = [candidate, failure];
      if (improved || effort <= 0) break;
    }
  }
  return best;
}

/** The deepest place in a shrunk artifact where another valid value ends the failure. */
export function placeOfFailure(space: Space, artifact: JsonValue, fails: (artifact: JsonValue) => boolean): string {
  const random = seeded(0);
  const cures = (spot: Spot): boolean => {
    const drawn = [0, 2, 4, 8].map((size) => drawOf(spot.space)(random, size));
    const others = [...drawn, ...(spot.value === undefined ? [] : nearby(spot.space, spot.value)), undefined];
    return others
      .map((other) => replaced(artifact, spot.segments, other))
      .some((cured) => space.accepts(cured) && !fails(cured));
  };
  return spotsOf(space, artifact).slice(0, 200).findLast(cures)?.path ?? "";
}
