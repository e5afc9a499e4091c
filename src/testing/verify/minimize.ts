import type { JsonValue } from "../../json/value.js";
import { drawOf } from "../generate/draw.js";
import { nearby } from "../generate/nearby.js";
import { seeded } from "../generate/random.js";
import type { Space } from "../space/space.js";
import { isLeaf, isRequired, replaced, type Spot, spotsOf } from "../space/spots.js";
import { firstChange } from "./first-change.js";

/** Shrinking stops after trying this many characters of artifacts, each of which counts as at least 200. */
const EFFORT = 2_000_000;
/** In how many places an artifact is changed, to find the one that matters. */
const TRIED = 100;

/** What `failing` gives for the simplest artifact or pair, from `start` down, for which it gives anything. */
export function minimize<Shrunk extends JsonValue, T>(
  simpler: (from: Shrunk) => Iterable<Shrunk>,
  start: Shrunk,
  found: T,
  failing: (candidate: Shrunk) => T | undefined,
): T {
  let artifact = start;
  let [best, effort] = [found, EFFORT];
  for (let improved = true; improved && effort > 0; ) {
    improved = false;
    for (const candidate of simpler(artifact)) {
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
  const spots = spotsOf(space, artifact).reverse();
  // What would not shrink to its smallest value is the likeliest.
  const isSuspect = (spot: Spot) =>
    spot.value !== undefined && isLeaf(spot) && (!isRequired(spot) || firstChange(spot.value, spot.space.smallest));
  const suspects = spots.length > TRIED ? spots.filter(isSuspect).slice(0, TRIED) : [];
  return [...suspects, ...spots.slice(-TRIED)].find(cures)?.path ?? "";
}
