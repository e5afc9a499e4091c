import type { JsonValue } from "../../json/value.js";
import { NUMBER, STRING } from "../../schema/types.js";
import { drawOf, listedValues } from "../generate/draw.js";
import { pick, type Random } from "../generate/random.js";
import type { Space } from "../space/space.js";
import { type Spot, spotsOf } from "../space/spots.js";
import { edgesOf } from "./edges.js";
import { type Hints, hintsFrom } from "./hints.js";
import type { Normalization } from "./losses.js";
import { nearby } from "./nearby.js";
import type { Trial } from "./trial.js";

/** Beyond this many places, which only a recursive or very large schema has, a definition's edges are tried once. */
const DISTINCT_PLACES = 1000;
/** The values of a sweep, for each random run. */
const SWEPT = 3;
/** Each edge of each place costs a pass over the whole artifact. One with more values than this gets a share of them. */
const WIDE = 100;

/** Varies artifacts in one place at a time: through all its edges when a place is new, and else at random. */
export class Variation {
  private readonly hints: Hints;
  private readonly pathsSeen = new Map<Space, Set<string>>();
  /** The enum values of each path over all branches, so that two branches that an upgrader merges meet. */
  private readonly listed = new Map<string, Set<JsonValue>>();
  private readonly unlisted: [Normalization, Spot][] = [];
  private places = 0;

  constructor(
    private readonly trial: Trial,
    private readonly random: Random,
  ) {
    const { version, normalized } = trial.reader;
    const functions = version.chain.flatMap(({ upgrade, downgrade }) => [upgrade ?? [], downgrade ?? []].flat());
    this.hints = hintsFrom(functions, normalized.given);
  }

  of(base: Normalization, places: number): void {
    const { trial, random } = this;
    const spots = spotsOf(trial.reader.space, base.artifact).filter((spot) => spot.declared);
    const size = spots.filter(({ value }) => value !== undefined).length;
    for (const spot of spots) {
      if (!this.isNew(spot)) continue;
      const listed = new Set([...(this.listed.get(spot.path) ?? []), ...(listedValues(spot.space) ?? [])]);
      this.listed.set(spot.path, listed);
      if (!listedValues(spot.space) && spot.space.types & (STRING | NUMBER)) this.unlisted.push([base, spot]);
      const edges = [...edgesOf(spot.space, this.hints), ...around(spot)];
      const kept = edges.filter((edge) => size <= WIDE || !edge || random.nextInt(1, size ** 2) <= WIDE ** 2);
      trial.vary(base, spot, [undefined, ...listed, ...kept], true);
    }
    for (let left = Math.min(places, spots.length); left > 0; left--) {
      const [spot] = spots.splice(random.nextInt(0, spots.length - 1), 1) as [Spot];
      const near = around(spot);
      const other = spot.value !== undefined && random.nextBoolean() ? undefined : drawOf(spot.space)(random, 2);
      trial.vary(base, spot, [near.length > 0 ? pick(random, near) : undefined, other], false);
    }
  }

  /** Gives each string and number seen so far an equal share of random values: whole artifacts seldom reach a deep one. */
  sweep(runs: number): void {
    const length = Math.min(runs, Math.floor((SWEPT * runs) / this.unlisted.length));
    for (const [base, spot] of this.unlisted) {
      this.trial.vary(
        base,
        spot,
        Array.from({ length }, () => drawOf(spot.space)(this.random, 0)),
        false,
      );
    }
  }

  private isNew({ space, path }: Spot): boolean {
    const paths = this.pathsSeen.get(space) ?? new Set();
    if (paths.has(path) || (paths.size > 0 && this.places >= DISTINCT_PLACES)) return false;
    this.pathsSeen.set(space, paths.add(path));
    this.places++;
    return true;
  }
}

function around({ space, value }: Spot): JsonValue[] {
  return value === undefined ? [] : nearby(space, value);
}
