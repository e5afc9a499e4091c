import { remembered } from "../../../collections/once.js";
import { isJsonObject, type JsonValue } from "../../../json/value.js";
import { drawOf, listedValues } from "../../generate/draw.js";
import { grown } from "../../generate/grow.js";
import { nearby } from "../../generate/nearby.js";
import { pick, type Random } from "../../generate/random.js";
import { isMap } from "../../space/declared.js";
import { perSpace, type Space } from "../../space/space.js";
import { isLeaf, isRequired, isTurn, type Spot, spotsOf, unwoundPath } from "../../space/spots.js";
import type { Normalization } from "../losses/kept.js";
import type { Trial } from "../trial.js";
import { type Probe, varyTogether } from "./batch.js";
import { clashesAt } from "./clashes.js";
import { edgesOf } from "./edges.js";
import { hintsFrom } from "./hints.js";
import { deepened } from "./nesting.js";

/** Beyond this many places, which only a recursive or very large schema has, a definition's edges are tried once. */
const DISTINCT_PLACES = 1000;
/** From this many new leaves on, an artifact is varied in all of them at once. */
const BATCH = 16;
/** Each edge of a place costs a pass over the artifact. Beyond this many places times values, each gets a share. */
const EFFORT = 10_000;
/** An artifact with more values than this is varied in fewer random places. */
const WIDE = 40;
/** At most this many artifacts, each grown by `room` values, have their edges tried again, at this cost for each run. */
const AGAIN = { artifacts: 16, effort: 400, room: 400 };
/** The fixed cost of reading an artifact, counted in values. */
const OVERHEAD = 12;
/** How many of a place's numeric edges are tried again: a range is tried whole only the first time. */
const NUMBERS_AGAIN = 64;

/** Varies artifacts in one place at a time: through all its edges when a place is new, and else at random. */
export class Variation {
  readonly edgesOf: (space: Space) => JsonValue[];
  private readonly pathsSeen = new Map<Space, Set<string>>();
  /** The enum values of each path over all branches, so that two branches that an upgrader merges meet. */
  private readonly listed = new Map<string, Set<JsonValue>>();
  private places = 0;

  constructor(
    private readonly trial: Trial,
    private readonly random: Random,
  ) {
    const hints = hintsFrom(trial.reader);
    const byShape = new Map<string, JsonValue[]>();
    this.edgesOf = perSpace((space) => remembered(byShape, space.shape, () => edgesOf(space, hints)));
  }

  of(base: Normalization, places: number): void {
    const { trial, random } = this;
    const spots = spotsOf(trial.reader.space, base.artifact).filter((spot) => spot.declared);
    const size = spots.filter(({ value }) => value !== undefined).length;
    const probes = spots.filter((spot) => this.isNew(spot)).map((spot) => this.probeOf(spot));
    this.probe(base, size, probes);
    for (const { spot } of trial.reader.version.hasUpgrader ? probes : []) {
      for (const maps of clashesAt(trial.reader, base.artifact, spot, this.edgesOf)) trial.vary(base, spot, maps, true);
      const deep = deepened(spot);
      if (deep) trial.vary(base, deep.top, deep.values, true);
    }
    for (let left = Math.min(Math.ceil((places * WIDE) / Math.max(WIDE, size)), spots.length); left > 0; left--) {
      const [spot] = spots.splice(random.nextInt(0, spots.length - 1), 1) as [Spot];
      const near = around(spot);
      const other = spot.value !== undefined && random.nextBoolean() ? undefined : drawOf(spot.space)(random, 2);
      trial.vary(base, spot, [near.length > 0 ? pick(random, near) : undefined, other], false);
    }
  }

  /**
   * A place first gets its edges in a small artifact, which hides a fault that takes a sibling's presence or value.
   * This tries them again, and random values with them, in random artifacts whose blanks are filled in.
   */
  again(draw: () => JsonValue, runs: number): void {
    const { trial, random } = this;
    const { space } = trial.reader;
    let effort = AGAIN.effort * runs;
    for (let left = Math.min(runs, AGAIN.artifacts); left > 0 && effort > 0 && !trial.isFull; left--) {
      const before = trial.artifacts;
      const base = trial.examine(grown(space, draw(), random, 1, AGAIN.room));
      if (base === undefined) continue;
      const spots = spotsOf(space, base.artifact).filter(({ declared, value }) => declared && value !== undefined);
      const byPath = new Map(spots.filter(isOpenEnded).map((spot) => [unwoundPath(spot), spot]));
      const probes = [...byPath.values()].map((spot) => {
        const { values } = this.probeOf(spot);
        const edges = values.filter((value, index) => typeof value !== "number" || index < NUMBERS_AGAIN);
        const drawn = Array.from({ length: isLeaf(spot) ? runs / AGAIN.artifacts : 0 }, () =>
          drawOf(spot.space)(random, 0),
        );
        return { spot, values: [...edges, ...siblingValues(spot), ...drawn] };
      });
      this.probe(base, spots.length, probes);
      effort -= (trial.artifacts - before) * (spots.length + OVERHEAD);
    }
  }

  /** Puts each probe's values at its spot: all at once if there are many, and else one spot at a time. */
  private probe(base: Normalization, size: number, probes: readonly Probe[]): void {
    const { trial, random } = this;
    const leaves = probes.filter(({ spot }) => spot.above && spot.value !== undefined && isLeaf(spot));
    const cleared = leaves.length < BATCH ? new Set() : varyTogether(trial, base, leaves.map(validPart), random);
    const cost = size * (probes.length - cleared.size);
    for (const { spot, values } of probes) {
      const own = listedValues(spot.space);
      const listed = new Set([...(this.listed.get(spot.path) ?? []), ...(own ?? [])]);
      this.listed.set(spot.path, listed);
      if (cleared.has(spot) && listed.size === (own?.length ?? 0)) continue;
      const share = values.filter((value) => cost <= EFFORT || !value || random.nextInt(1, cost) <= EFFORT);
      trial.vary(base, spot, [...listed, ...share], true);
    }
  }

  private probeOf(spot: Spot): Probe {
    // A recursive schema has a list at each of its many paths, and one long one shows a cut as well as all.
    const isInner = isTurn(spot);
    const edges = this.edgesOf(spot.space).filter((edge) => !(isInner && Array.isArray(edge) && edge.length > WIDE));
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

/** Free text, a number or a map. Flags and enums stay as they are drawn, since they are what code branches on. */
function isOpenEnded({ space, value }: Spot): boolean {
  if (listedValues(space)) return false;
  return isJsonObject(value) ? isMap(space.around(value)) : typeof value === "string" || typeof value === "number";
}

/** What a fallback such as `nickname || name` puts in a place. */
function siblingValues({ above, value }: Spot): JsonValue[] {
  const siblings = Object.values(above?.spot.value ?? {});
  return siblings.filter((sibling) => typeof sibling === typeof value && typeof value !== "object").slice(0, WIDE);
}

function around({ space, value }: Spot): JsonValue[] {
  return value === undefined ? [] : nearby(space, value);
}

function validPart({ spot, values }: Probe): Probe {
  const isOptional = typeof spot.segments.at(-1) === "string" && !isRequired(spot);
  const valid = [...new Set(values)].filter((value) => (value === undefined ? isOptional : spot.space.accepts(value)));
  return { spot, values: [...new Set([spot.value, ...valid])] };
}
