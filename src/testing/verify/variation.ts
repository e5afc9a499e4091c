import type { JsonValue } from "../../json/value.js";
import { NUMBER, STRING } from "../../schema/types.js";
import { drawOf, listedValues } from "../generate/draw.js";
import { pick, type Random } from "../generate/random.js";
import type { Space } from "../space/space.js";
import { isLeaf, isRequired, type Spot, spotsOf, unwound } from "../space/spots.js";
import { type Probe, varyTogether } from "./batch.js";
import { edgesOf } from "./edges.js";
import { hintsFrom } from "./hints.js";
import type { Normalization } from "./losses.js";
import { nearby } from "./nearby.js";
import type { Trial } from "./trial.js";

/** Beyond this many places, which only a recursive or very large schema has, a definition's edges are tried once. */
const DISTINCT_PLACES = 1000;
/** The values of a sweep, for each random run. */
const SWEPT = 3;
/** From this many new leaves on, an artifact is varied in all of them at once. */
const BATCH = 16;
/** Each edge of a place costs a pass over the artifact. Beyond this many places times values, each gets a share. */
const EFFORT = 10_000;
/** An artifact with more values than this is varied in fewer random places. */
const WIDE = 40;

/** Varies artifacts in one place at a time: through all its edges when a place is new, and else at random. */
export class Variation {
  private readonly edgesOf: (space: Space) => JsonValue[];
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
    const hints = hintsFrom(functions, normalized.given);
    const byShape = new Map<string, JsonValue[]>();
    this.edgesOf = (space) => {
      const shape = space.given.map((node) => space.universe.solver.shapeOf(node)).join();
      const edges = byShape.get(shape) ?? edgesOf(space, hints);
      byShape.set(shape, edges);
      return edges;
    };
  }

  of(base: Normalization, places: number): void {
    const { trial, random } = this;
    const spots = spotsOf(trial.reader.space, base.artifact).filter((spot) => spot.declared);
    const size = spots.filter(({ value }) => value !== undefined).length;
    const probes = spots.filter((spot) => this.isNew(spot)).map((spot) => this.probeOf(spot));
    const leaves = probes.filter(({ spot }) => spot.above && spot.value !== undefined && isLeaf(spot));
    const cleared = leaves.length < BATCH ? new Set() : varyTogether(trial, base, leaves.map(validPart), random);
    const cost = size * (probes.length - cleared.size);
    for (const { spot, values } of probes) {
      const own = listedValues(spot.space);
      const listed = new Set([...(this.listed.get(spot.path) ?? []), ...(own ?? [])]);
      this.listed.set(spot.path, listed);
      if (cleared.has(spot) && listed.size === (own?.length ?? 0)) continue;
      if (!own && spot.space.types & (STRING | NUMBER)) this.unlisted.push([base, spot]);
      const share = values.filter((value) => cost <= EFFORT || !value || random.nextInt(1, cost) <= EFFORT);
      trial.vary(base, spot, [...listed, ...share], true);
    }
    for (let left = Math.min(Math.ceil((places * WIDE) / Math.max(WIDE, size)), spots.length); left > 0; left--) {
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

  private probeOf(spot: Spot): Probe {
    // A recursive schema has a list at each of its many paths, and one long one shows a cut as well as all.
    const isTurn = unwound(spot).length < spot.segments.length;
    const edges = this.edgesOf(spot.space).filter((edge) => !(isTurn && Array.isArray(edge) && edge.length > WIDE));
    return { spot, values: [undefined, ...edges, ...around(spot)] };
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

function validPart({ spot, values }: Probe): Probe {
  const isOptional = typeof spot.segments.at(-1) === "string" && !isRequired(spot);
  const valid = [...new Set(values)].filter((value) => (value === undefined ? isOptional : spot.space.accepts(value)));
  return { spot, values: [...new Set([spot.value, ...valid])] };
}
