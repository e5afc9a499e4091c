import { jsonKey } from "../../../json/equal.js";
import { valueAt } from "../../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../../json/value.js";
import { drawOf } from "../../generate/draw.js";
import { keySpace } from "../../generate/objects.js";
import { pick, type Random, seeded } from "../../generate/random.js";
import { isMap } from "../../space/declared.js";
import { perSpace, type Space } from "../../space/space.js";
import { isTurn, replaced, spotsOf } from "../../space/spots.js";
import { filled } from "../filled.js";
import { nearby } from "../nearby.js";
import type { Reader } from "../reader.js";
import { choicesIn, fieldOf, isScalar, type Leaf, leavesOf } from "./leaves.js";
import { type Trace, traceOf } from "./trace.js";

/** How many random artifacts are traced, and how many values all traces of a step may read, but for new fields. */
const DRAWN = 12;
const EFFORT = 150_000;
/** How many of its edges a field gets the first times that it is met. */
const EDGES = { values: 40, times: 2 };
/** In an artifact with more leaves than this, those that arrive unchanged at their own place are left alone. */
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

/** Traces a version's own step in artifacts that together have every field, in many different surroundings. */
export function traceStep(
  reader: Reader,
  starts: Starts,
  edgesOf: (space: Space) => JsonValue[],
  random: Random,
): Trace[] {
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
    const more = isFresh ? [...near, ...AMOUNTS, ...some] : near.slice(-1);
    return [...usualValues(here), drawOf(here)(random, 1), ...branches, ...more].filter((each) => each !== undefined);
  };

  let effort = EFFORT;
  const trace = (artifact: JsonValue): boolean => {
    const outcome = reader.step(artifact);
    if (!outcome.ok) return false;
    if (seen.size === seen.add(jsonKey(artifact)).size) return true;
    const leaves = leavesOf(space, artifact).filter(({ value }) => value !== undefined);
    const hasNews = leaves.some((leaf) => isScalar(leaf.value) && !met.has(nameOf(leaf)));
    if (effort <= 0 && !(hasNews && effort > -EFFORT * 10)) return true;
    const isLeftAlone = (leaf: Leaf) =>
      leaves.length > WIDE && valueAt(outcome.value, leaf.segments) === valueAt(artifact, leaf.segments);
    const found = traceOf(reader, { artifact, result: outcome.value }, (leaf) => {
      const values = valuesFor(leaf);
      return isLeftAlone(leaf) ? [] : leaves.length > WIDE ? values.slice(0, choicesIn(leaf.space) ? 64 : 3) : values;
    });
    for (const variants of found.variants.values()) effort -= variants.length * (leaves.length + 10);
    traces.push(found);
    return true;
  };
  // A step that refuses much may refuse all that is filled in.
  const traceFull = (artifact: JsonValue) =>
    trace(grown(space, filled(space, artifact, random), random)) || trace(artifact);

  const [smallest, ...directed] = starts.directed;
  for (let index = 0; index < DRAWN; index++) {
    if (index < 3 || effort > EFFORT / 2) traceFull(starts.draw());
    if (index === 0 && smallest !== undefined) trace(smallest);
  }
  for (const artifact of [...starts.stored, ...directed]) {
    if (leavesOf(space, artifact).some((leaf) => isScalar(leaf.value) && !met.has(nameOf(leaf)))) traceFull(artifact);
    trace(artifact);
  }
  return traces;
}

/** The same for every use of a schema, so that two uses can be compared. */
const usualValues = perSpace((space) => [1, 2].map((seed) => drawOf(space)(seeded(seed), 1)));

/** The artifact with several items in each list and several entries in each map. */
function grown(space: Space, artifact: JsonValue, random: Random): JsonValue {
  // Parallel lists need one length.
  const cut = JSON.parse(JSON.stringify(artifact), (_, value) =>
    Array.isArray(value) ? value.slice(0, ITEMS) : value,
  );
  let whole: JsonValue = space.accepts(cut) ? cut : artifact;
  const spots = spotsOf(space, whole);
  let room = WIDE / 2 - spots.length;
  for (const spot of spots) {
    if (typeof spot.value !== "object" || spot.value === null || !spot.declared || isTurn(spot)) continue;
    const here = spot.space.around(spot.value);
    if (isJsonObject(spot.value) && !isMap(here)) continue;
    for (let size = Object.keys(spot.value).length; size < (room > 0 ? ITEMS : 2); size++) {
      const segment = Array.isArray(spot.value) ? size : drawOf(keySpace(here))(random, 1);
      if (typeof segment !== "string" && typeof segment !== "number") break;
      const item = drawOf(here.child(segment))(random, 2);
      const larger = replaced(whole, [...spot.segments, segment], item);
      if (item === undefined || !space.accepts(larger)) break;
      whole = larger;
      room -= spotsOf(here.child(segment), item).length;
    }
  }
  return whole;
}
