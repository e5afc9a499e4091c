import { isDeepStrictEqual } from "node:util";
import { jsonKey } from "../../../json/equal.js";
import { valueAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { drawOf } from "../../generate/draw.js";
import { grown, sizeOf } from "../../generate/grow.js";
import { nearby } from "../../generate/nearby.js";
import { pick, type Random, seeded } from "../../generate/random.js";
import { perSpace, type Space } from "../../space/space.js";
import { replaced, rootSpot, spotAt } from "../../space/spots.js";
import type { Reader, Run } from "../reader.js";
import { choicesIn, fieldOf, isScalar, type Leaf, leavesOf } from "./leaves.js";
import { type Trace, traceOf } from "./trace.js";

/** How many random artifacts are traced. */
const DRAWN = 12;
/** After a step's traces have read this many values, they stop to draw, to repeat a field, to fill in, and for good. */
const EFFORT = { draw: 75_000, repeat: 150_000, fill: 900_000, all: 1_650_000 };
/** How many of its edges a field gets the first times that it is met. */
const EDGES = { values: 40, times: 2 };
/** In an artifact with more leaves than this, those that the step does not concern are left alone. */
const WIDE = 120;
/** Lists and maps grow to this size, which tells a reversal from a rotation, until an artifact is wide. */
const ITEMS = 3;
/** Amounts that binary fractions get wrong, and that rounding treats in different ways. */
const AMOUNTS = [19.99, 0.29, 4.35, 1.15, 7, 90, 1499, 1500, 2700, 1_700_000_000, -7, -1.5];

export interface Starts {
  readonly stored: readonly JsonValue[];
  readonly directed: readonly JsonValue[];
  draw(): JsonValue;
}

export interface Tracing {
  readonly traces: Trace[];
  /** The fields that were left when the effort was spent. */
  readonly untraced: string[];
}

/** Traces a version's own step in artifacts that together have every field, in many different surroundings. */
export function traceStep(
  reader: Reader,
  starts: Starts,
  edgesOf: (space: Space) => JsonValue[],
  random: Random,
): Tracing {
  const { space } = reader;
  const traces: Trace[] = [];
  const met = new Map<string, number>();
  const seen = new Set<string>();
  const nameOf = (leaf: Leaf) => `${fieldOf(leaf)} ${leaf.space.given.map(({ id }) => id)}`;
  const valuesFor = (leaf: Leaf): JsonValue[] => {
    const { space: here, value = null } = leaf;
    const times = met.get(nameOf(leaf)) ?? 0;
    met.set(nameOf(leaf), times + 1);
    const isFresh = times < EDGES.times;
    const choices = choicesIn(here);
    if (choices) return isFresh || choices.length <= 8 ? choices : [pick(random, choices), pick(random, choices)];
    const branches = isFresh ? here.branches.slice(0, 16).map((branch) => drawOf(branch)(seeded(1), 0)) : [];
    if (!isScalar(value)) return branches.filter((each) => each !== undefined);
    const edges = isFresh ? edgesOf(here).filter((edge) => `${edge}`.length < 100 && here.accepts(edge)) : [];
    const some = edges.filter((_, index) => index % Math.ceil(edges.length / EDGES.values) === 0);
    const near = nearby(here, value);
    const more = isFresh ? [...near, null, ...AMOUNTS, ...some] : near.slice(-1);
    return [...usualValues(here), drawOf(here)(random, 1), ...branches, ...more].filter((each) => each !== undefined);
  };

  const isNew = (leaf: Leaf) => isScalar(leaf.value) && !met.has(nameOf(leaf));
  const presentIn = (artifact: JsonValue) => leavesOf(space, artifact).filter(({ value }) => value !== undefined);
  let effort = 0;
  const trace = (artifact: JsonValue, leaves: readonly Leaf[]): boolean => {
    const outcome = reader.step(artifact);
    if (!outcome.ok) return false;
    if (effort >= EFFORT.repeat && !leaves.some(isNew)) return true;
    if (seen.size === seen.add(jsonKey(artifact)).size) return true;
    const run = { artifact, result: outcome.value };
    const found = traceOf(reader, run, (leaf) => {
      const isWide = leaves.length > WIDE;
      const isSpared = isWide || (effort >= EFFORT.repeat && !isNew(leaf));
      const values = valuesFor(leaf);
      if (isSpared && isUnconcerned(reader, run, leaf)) return [];
      return isWide ? values.slice(0, choicesIn(leaf.space) ? 64 : 3) : values;
    });
    for (const variants of found.variants.values()) effort += variants.length * (leaves.length + 10);
    traces.push(found);
    return true;
  };
  /** Fills in the whole artifact, or else only its part at `spot`. */
  const traceFull = (artifact: JsonValue, spot = rootSpot(space, artifact)): void => {
    // Parallel lists need one length.
    const cut = JSON.parse(JSON.stringify(spot.value), (_, each) =>
      Array.isArray(each) ? each.slice(0, ITEMS) : each,
    );
    const start = spot.space.accepts(cut) ? cut : spot.value;
    const filled = grown(spot.space, start, random, 1, spot.above ? WIDE / 2 : WIDE * 2);
    const items = sizeOf(filled) < WIDE / 2 ? ITEMS : 2;
    const full = replaced(artifact, spot.segments, grown(spot.space, filled, random, items, WIDE / 2));
    // The artifact was validated each time that it grew.
    effort += sizeOf(full) ** 2 / 4;
    // A step that refuses much may refuse all that is filled in.
    if (!space.accepts(full) || !trace(full, presentIn(full))) trace(artifact, presentIn(artifact));
  };

  for (let index = 0; index < DRAWN && (index < 3 || effort < EFFORT.draw); index++) traceFull(starts.draw());
  const untraced = new Set<string>();
  for (const artifact of [...starts.stored, ...starts.directed]) {
    const leaves = presentIn(artifact);
    const news = leaves.filter(isNew);
    if (news[0] && effort < EFFORT.fill) traceFull(artifact, effort < EFFORT.repeat ? undefined : news[0].above?.spot);
    if (effort < EFFORT.all) trace(artifact, leaves);
    else for (const leaf of news) untraced.add(fieldOf(leaf));
  }
  return { traces, untraced: [...untraced] };
}

/** Whether a leaf arrives unchanged at its own place, of which both schemas say the same. */
function isUnconcerned({ target }: Reader, { artifact, result }: Run, { segments, space }: Leaf): boolean {
  const said = ({ nodes }: Space) => nodes.map(({ source }) => source);
  return (
    valueAt(result, segments) === valueAt(artifact, segments) &&
    isDeepStrictEqual(said(space), said(spotAt(target.space, result, segments).space))
  );
}

/** The same for every use of a schema, so that two uses can be compared. */
const usualValues = perSpace((space) => [1, 2].map((seed) => drawOf(space)(seeded(seed), 1)));
