import { jsonEqual, jsonKey } from "../../../json/equal.js";
import { valueAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { drawOf, listedValues } from "../../generate/draw.js";
import { nearby } from "../../generate/nearby.js";
import { seeded } from "../../generate/random.js";
import { replaced, type Spot, unwoundPath } from "../../space/spots.js";
import { type Difference, meanTheSame } from "../differences.js";
import { firstChange } from "../first-change.js";
import { converted, quantityAt } from "../meaning/quantities.js";
import { describeValue } from "../properties/property.js";
import type { Reader } from "../reader.js";
import type { Warning } from "../result.js";
import { normalizationOf } from "./kept.js";

/** Two artifacts that normalize alike, all that they differ in, and the kept part of their result. */
export interface Collision {
  reader: Reader;
  artifacts: [JsonValue, JsonValue];
  found: readonly Difference[];
  kept: JsonValue;
}

/** A warning where the difference may well mean nothing. Without one, it is data that a writer sent and readers lose. */
export function doubtAbout(difference: Difference, collision: Collision): Omit<Warning, "versions"> | undefined {
  const { spot, other, kind } = difference;
  const { value } = spot;
  const path = unwoundPath(spot);
  const place = path || "the root";
  if (kind === "order") {
    const message = `The order of the items at ${place} is lost. If it means nothing, say so with uniqueItems or in \`loses\`.`;
    return { kind, path, message };
  }
  if (value !== undefined && other !== undefined) {
    if (differBelowAMillisecond(spot, other)) {
      const message = `Digits beyond the millisecond at ${place} are lost, as a Date loses them. That matters only if writers send them.`;
      return { kind: "precision", path, message };
    }
    if (isOneAmount(difference, collision) || isUnitOfNothing(spot, other, collision)) {
      const message = `Two ways to write one amount, which differ at ${place}, normalize alike. If they mean the same, all is well.`;
      return { kind: "shorthand", path, message };
    }
    if (!isShorthand(value, other) && !isShorthand(other, value)) return undefined;
    const message = `A bare value at ${place} normalizes like a list or object around it. If they mean the same, all is well.`;
    return { kind: "shorthand", path, message };
  }
  // A map's keys are data, so no entry is a default, unless a later schema gives its key a meaning.
  const name = spot.segments.at(-1) as string;
  if (!spot.above?.here.names.has(name) && !(collision.reader.laterNames.has(name) && hasKey(collision.kept, name)))
    return undefined;
  const sent = (value === undefined ? other : value) as JsonValue;
  const [first, second] = collision.artifacts;
  const [sender, silent] = value === undefined ? [second, first] : [first, second];
  if (!mayBeLeftOut(spot, sender, silent, collision)) {
    if (differInKeysAlone(collision.found)) return undefined;
    const message = `A form with ${place} normalizes like another form without it. If they mean the same, all is well.`;
    return { kind: "shorthand", path, message };
  }
  if (kind === "value" && !isFilledIn(spot, sent, sender, collision)) return undefined;
  const message = `An absent ${place} normalizes like ${describeValue(sent)}. If that is what leaving it out means, give it that "default" in the version's schema.`;
  return { kind: "default", path, message };
}

/** A schema that spells out its times, or speaks of finer parts of a second, means those digits. */
function differBelowAMillisecond(spot: Spot, other: JsonValue): boolean {
  const { nodes } = spot.space.around(other);
  const isMeant = nodes.some(({ pattern, source }) => pattern ?? /micro|nano/i.test(`${source?.description}`));
  if (isMeant || !nodes.some(({ format }) => format === "date-time")) return false;
  const cut = (time: JsonValue | undefined) => (typeof time === "string" ? time.replace(/(?<=\.\d{3})\d+/, "") : time);
  return meanTheSame({ ...spot, value: cut(spot.value) }, cut(other));
}

/** `"1m"` beside `"60s"`, also where the unit is a field of its own. */
function isOneAmount(difference: Difference, { found, artifacts }: Collision): boolean {
  const amounts = /units?$/i.test(difference.spot.path) ? found : [difference];
  return amounts.some(({ spot, other = null }) => {
    const [a, b] = [quantityAt(spot, spot.value ?? null, artifacts[0]), quantityAt(spot, other, artifacts[1])];
    return a && b && `${a.units}` !== `${b.units}` && converted(a, b).includes(b.amount);
  });
}

/** `{ 0, "credit" }` beside `{ 0, "debit" }`: with any other amount, the two stay apart. */
function isUnitOfNothing(spot: Spot, other: JsonValue, { reader, artifacts, kept }: Collision): boolean {
  if (typeof other === "object" || !(listedValues(spot.space) || typeof other === "boolean")) return false;
  const staysApart = (name: string, amount: number): boolean => {
    const sibling = spot.segments.with(-1, name);
    const [a, b] = artifacts.map((artifact) => normalizationOf(reader, replaced(artifact, sibling, amount)));
    const place = a && b && firstChange(a.kept, b.kept);
    // The two must go into the amount. Code that drops a whole object for a zero in it loses the rest.
    return place !== undefined && /^\D*0[0.:]*\D*$/.test(`${valueAt(kept, place)}`);
  };
  const zeros = Object.entries(spot.above?.spot.value ?? {}).filter(
    ([name, value]) => value === 0 && name !== spot.segments.at(-1),
  );
  return zeros.some(([name]) => [1, 2, 10].some((amount) => staysApart(name, amount)));
}

/** `"a"` beside `["a"]` or `{ "name": "a" }`, and `true` beside options that are all left out. */
function isShorthand(bare: JsonValue, wrapped: JsonValue): boolean {
  if (typeof wrapped !== "object" || wrapped === null) return false;
  if (Array.isArray(wrapped)) return !Array.isArray(bare) && jsonEqual(wrapped, [bare]);
  return (bare === true && isEmpty(wrapped)) || (typeof bare !== "object" && Object.values(wrapped).includes(bare));
}

/** Whether the result stays the same when the sender merely drops what the other lacks. If not, they are two forms. */
function mayBeLeftOut({ segments }: Spot, sender: JsonValue, silent: JsonValue, collision: Collision): boolean {
  const depth = segments.findIndex((_, index) => valueAt(silent, segments.slice(0, index + 1)) === undefined);
  const lacking = replaced(sender, depth < 0 ? segments : segments.slice(0, depth + 1), undefined);
  const result = normalizationOf(collision.reader, lacking)?.kept;
  return result !== undefined && jsonEqual(result, collision.kept);
}

/** `{ "add": 5 }` beside `{ "subtract": 5 }`. With nothing but zeros, the two may well mean the same. */
function differInKeysAlone(found: readonly Difference[]): boolean {
  const spelt = (values: (JsonValue | undefined)[]) =>
    values.flatMap((value) => (value === undefined ? [] : jsonKey(value))).sort();
  const values = found.map(({ spot }) => spot.value);
  return (
    values.some((value) => value && !isEmpty(value)) && jsonEqual(spelt(values), spelt(found.map(({ other }) => other)))
  );
}

function hasKey(value: JsonValue, name: string): boolean {
  if (typeof value !== "object" || value === null) return false;
  return Object.hasOwn(value, name) || Object.values(value).some((member) => hasKey(member, name));
}

function isEmpty(value: JsonValue): boolean {
  return typeof value === "object" && Object.keys(value ?? {}).length === 0;
}

/**
 * Tells `count ?? 0`, which takes absent for a value, from `count || undefined`, which takes a value for absent. A
 * third value shows where in the result the property goes, and the one that was sent must have arrived there.
 */
function isFilledIn(spot: Spot, sent: JsonValue, sender: JsonValue, { reader, kept }: Collision): boolean {
  const stated = spot.space.nodes.some(({ source }) => source?.default !== undefined);
  if (stated && sent !== null) return false;
  const random = seeded(0);
  const drawn = [1, 2, 4, 4, 8].map((size) => drawOf(spot.space)(random, size));
  const others = [...nearby(spot.space, sent), ...(listedValues(spot.space) ?? []).slice(0, 8), ...drawn];
  // Code treats `0` and `false` specially, so they come last. For a flag, there is nothing else.
  for (const third of [...others.filter(Boolean), ...(sent ? [false, 0] : [])] as JsonValue[]) {
    const result = normalizationOf(reader, replaced(sender, spot.segments, third))?.kept;
    const place = result === undefined ? undefined : firstChange(kept, result);
    if (place === undefined) continue;
    const arrived = valueAt(kept, place) as JsonValue | undefined;
    if (arrived === sent) return true;
    if (arrived === undefined || arrived === null) {
      // An empty list adds no item, and `false` no flag. Nor is `null` dropped where the result has no room for it.
      if (typeof sent === "object" && sent !== null && isShown(kept, place.slice(0, -1), sent)) return true;
      const isBlank = sent === false || isEmpty(sent);
      if (arrived === undefined && typeof place.at(-1) === "number") return isBlank;
      return isBlank && sent !== false && !reader.normalized.accepts(replaced(kept, place, sent));
    }
    // Where other values arrive as they are, one that is replaced is not the default.
    return sent === null || valueAt(result, place) !== third;
  }
  return isShown(kept, spot.segments, sent);
}

function isShown(result: JsonValue, place: Spot["segments"], value: JsonValue): boolean {
  return firstChange(valueAt(result, place), value) === undefined;
}
