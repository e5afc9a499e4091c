import { type Segment, valueAt } from "../../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../../json/value.js";
import { isSimpler, simplerLists, simplerSteps, simplerStrings } from "../../generate/shrink.js";
import type { Space } from "../../space/space.js";
import { isWithin, replaced, spotAt } from "../../space/spots.js";
import { firstChange } from "../first-change.js";

/** Two artifacts that differ in one place, their fork. */
export type ArtifactPair = [JsonValue, JsonValue];

/** Simpler pairs, not all valid: what the two share shrinks in both, and what lies in the fork also in each alone. */
export function* simplerPairs(space: Space, pair: ArtifactPair): Iterable<ArtifactPair> {
  const [a, b] = pair;
  const fork = forkOf(a, b);
  const spot = spotAt(space, a, fork);
  for (const [x, y] of together(spot.space, spot.value, valueAt(b, fork) as JsonValue | undefined)) {
    const candidate: ArtifactPair = [replaced(a, fork, x), replaced(b, fork, y)];
    if (isSimpler(candidate, pair)) yield candidate;
  }
  for (const [{ segments, value }, part] of simplerSteps(space, a)) {
    if (!firstChange(value, valueAt(b, segments))) yield [replaced(a, segments, part), replaced(b, segments, part)];
    if (isWithin(segments, fork)) yield [replaced(a, segments, part), b];
  }
  for (const [{ segments }, part] of simplerSteps(space, b)) {
    if (isWithin(segments, fork)) yield [a, replaced(b, segments, part)];
  }
}

/** The deepest place that holds all that differs. */
function forkOf(a: unknown, b: unknown): Segment[] {
  const areLists = Array.isArray(a) && Array.isArray(b) && a.length === b.length;
  if (!areLists && !(isJsonObject(a as JsonValue) && isJsonObject(b as JsonValue))) return [];
  const segments: Segment[] = areLists ? [...a.keys()] : Object.keys({ ...(a as object), ...(b as object) });
  const [only, ...more] = segments.filter((segment) => firstChange(valueAt(a, [segment]), valueAt(b, [segment])));
  return only === undefined || more.length > 0 ? [] : [only, ...forkOf(valueAt(a, [only]), valueAt(b, [only]))];
}

/** Numbers that lie as far apart, and strings or lists with a simpler common start or end. */
function* together(space: Space, a: JsonValue | undefined, b: JsonValue | undefined): Iterable<ArtifactPair> {
  if (a === undefined || b === undefined) return;
  for (const simplify of [plainWords, plainNumbers]) yield [simplify(a), simplify(b)];
  if (typeof a === "number" && typeof b === "number") {
    yield [Math.sign(a), Math.sign(b)];
    for (const start of [0, 1, Math.trunc(a), Math.trunc(a / 2)])
      yield [start, Number((start + (b - a)).toPrecision(3))];
  } else if (typeof a === "string" && typeof b === "string") {
    const simplify = (characters: string[]) => simplerStrings(characters.join(""));
    for (const [x, y] of aroundTheMiddle([...a], [...b], simplify)) yield [x.join(""), y.join("")];
  } else if (Array.isArray(a) && Array.isArray(b)) {
    yield* aroundTheMiddle(a, b, (items) => simplerLists(space, items));
  }
}

/** The value with one letter for each word, in keys too. */
function plainWords(value: JsonValue): JsonValue {
  if (typeof value === "string") return value.replace(/[a-z\d]+/gi, (word) => (/[a-z]/.test(word) ? "a" : "A"));
  if (!isJsonObject(value)) return Array.isArray(value) ? value.map(plainWords) : value;
  return Object.fromEntries(Object.entries(value).map((entry) => entry.map(plainWords)));
}

function plainNumbers(value: JsonValue): JsonValue {
  return JSON.parse(JSON.stringify(value), (_, part) => (typeof part === "number" ? 0 : part));
}

function* aroundTheMiddle<T>(a: T[], b: T[], simplify: (part: T[]) => Iterable<Iterable<T>>): Iterable<[T[], T[]]> {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && !firstChange(a[start], b[start])) start++;
  while (start + end < most && !firstChange(a.at(-1 - end), b.at(-1 - end))) end++;
  for (const part of start > 0 ? simplify(a.slice(0, start)) : [])
    yield [[...part].concat(a.slice(start)), [...part].concat(b.slice(start))];
  for (const part of end > 0 ? simplify(a.slice(-end)) : [])
    yield [a.slice(0, -end).concat([...part]), b.slice(0, -end).concat([...part])];
}
