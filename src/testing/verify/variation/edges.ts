import { jsonEqual } from "../../../json/equal.js";
import { isJsonObject, type JsonValue } from "../../../json/value.js";
import { ARRAY, BOOLEAN, NULL, NUMBER, OBJECT, STRING } from "../../../schema/types.js";
import { drawOf, listedValues, TYPES } from "../../generate/draw.js";
import { drawSmall } from "../../generate/find.js";
import { nearby, tailEdits } from "../../generate/nearby.js";
import { multiple, numberEdges, numberLine } from "../../generate/numbers.js";
import { keySpace } from "../../generate/objects.js";
import { seeded } from "../../generate/random.js";
import { LARGEST, ofSize } from "../../generate/sizes.js";
import { stringEdges } from "../../generate/strings.js";
import { isMap } from "../../space/declared.js";
import type { Space } from "../../space/space.js";
import type { Hints } from "./hints.js";

/** A range of up to this many numbers is tried whole, like an enum. Of a larger one, a stretch near zero is. */
const SMALL_RANGE = 1024;
const STRETCH = 101;
/** In how many of its fields a record gets a twin. */
const TWINS = 4;
/** Longer than the limits that code usually cuts at. */
const LONG = { text: 70_000, scalars: 1100, costly: 300 };
/** Where a count wraps round to zero: in an hour, half a day, a day, a word of memory. */
const PERIODS = [256, 360, 720, 1440, 3600, 43_200, 65_536, 86_400, 3_600_000, 43_200_000, 86_400_000, 2 ** 32];
/** Pairs that are one character to a decoder: escapes, a replacement pattern, a code point cut to a byte. */
const SPELLINGS = ["$", "$$", "+", "%20", "&", "&amp;", "\\", "\\\\", "'", "''", "š", "\0", "\ufeff"];

/** The values that are worth trying in a place, once. Not all are valid. */
export function edgesOf(space: Space, hints: Hints): JsonValue[] {
  const listed = listedValues(space);
  if (listed) return listed;
  const { types, branches } = space;
  const random = seeded(0);
  const drawn = Array.from({ length: types & (ARRAY | OBJECT) ? 3 : 6 }, () => drawOf(space)(random, 4));
  const values: (JsonValue | undefined)[] = [
    ...[space, ...branches.slice(0, 64), ...TYPES.filter((type) => type & types).map((type) => space.ofType(type))].map(
      (part) => part.smallest,
    ),
    ...branches.flatMap((branch) => listedValues(branch) ?? []),
    // The same seed gives like branches like values, so that only their keys tell them apart.
    ...branches.slice(0, 64).flatMap((branch) => [1, 2, 3].map((seed) => drawOf(branch)(seeded(seed), 0))),
    ...drawn,
    ...nearby(space, drawn[0] ?? null),
    ...(types & NULL ? [null] : []),
    ...(types & BOOLEAN ? [false, true] : []),
    ...(types & NUMBER ? numbers(space.ofType(NUMBER), hints) : []),
    ...(types & STRING ? strings(space.ofType(STRING), hints) : []),
    ...(types & ARRAY ? lists(space, hints) : []),
    ...(types & OBJECT ? [{}, ...entries(space.ofType(OBJECT), hints)] : []),
  ];
  return values.filter((value) => value !== undefined);
}

function numbers(space: Space, hints: Hints): JsonValue[] {
  const { low, high, step = 1 } = numberLine(space);
  const isSmall = (high - low) / step < SMALL_RANGE;
  const first = Math.ceil((isSmall ? low : Math.max(low, Math.min(0, high - STRETCH * step))) / step);
  const length = isSmall ? (high - low) / step + 1 : STRETCH;
  return [
    ...numberEdges(space),
    ...PERIODS.flatMap((period) => [period, multiple(first, step) + period]),
    // Code that guesses a unit from a number's size takes 10^9 seconds for 10^12 milliseconds.
    ...Array.from({ length: high === Infinity ? 9 : 14 }, (_, index) => 10 ** (index + 1)),
    ...hints.numbers.flatMap((hint) => [hint, hint + 1, hint - 1, 0 - hint]),
    ...Array.from({ length }, (_, index) => multiple(first + index, step)),
  ];
}

function strings(space: Space, hints: Hints): JsonValue[] {
  return [
    ...stringEdges(space),
    ...nearby(space, "ab"),
    ...SPELLINGS,
    ...(space.nodes.some((node) => node.pattern) ? numerals(space) : []),
    "aa",
    ...hints.strings.flatMap((hint) => [hint, `${hint}a`, `a${hint}`, `a${hint}a`]),
    ...long(space, "Length", hints),
  ];
}

/** A pattern may spell a number, whole or in hundredths. One that takes letters too gets only a few. */
function numerals(space: Space): string[] {
  const stretch = Array(space.accepts("a") ? 1 : STRETCH).keys();
  return [...stretch, ...PERIODS].flatMap((n) => [`${n}`, (n / 100).toFixed(2)]).filter((text) => space.accepts(text));
}

/** Among them are one with items enough to reorder, and what spreading the text "aa" gives. */
function lists(space: Space, hints: Hints): JsonValue[] {
  const three = drawOf(space.and(space.universe.demand(ofSize(ARRAY, 3))))(seeded(0), 12) ?? [];
  const paired = twins(space.child(0)).flatMap(([a, b]) => [[a], [b], [a, b]]);
  return [[], three, ...nearby(space, three), ["a", "a"], ...paired, ...long(space, "Items", hints)];
}

/** One value that is longer than any limit in sight, and the same with another ending. */
function long(space: Space, count: "Length" | "Items", hints: Hints): JsonValue[] {
  const isText = count === "Length";
  const isCheap = isText
    ? space.nodes.every((node) => !node.pattern && !node.format)
    : !(space.child(0).types & (ARRAY | OBJECT));
  const limits = hints.numbers.filter(
    (hint) => Number.isInteger(hint) && hint + 2 <= LARGEST[count] && (isCheap || !isText),
  );
  const usual = isCheap ? LONG[isText ? "text" : "scalars"] : LONG.costly;
  const size = Math.min(space.range(count)[1], Math.max(usual, ...limits.map((limit) => limit + 2)));
  let value: JsonValue | undefined = isText && isCheap ? "a".repeat(size) : undefined;
  // A list of few possible items cannot be both long and unique.
  for (const length of isText ? [size] : [size, 12, 3]) {
    value ??= drawSmall(space.and(space.universe.demand(ofSize(isText ? STRING : ARRAY, length))), 1);
  }
  return value === undefined ? [] : [value, ...tailEdits(value as string | JsonValue[])];
}

/** A map with each awkward or hinted key added. */
function entries(space: Space, hints: Hints): JsonValue[] {
  if (!isMap(space)) return [];
  const base = space.smallest as Record<string, JsonValue> | undefined;
  // A union of records names no property either, until a value takes a branch.
  if (base !== undefined && !isMap(space.around(base))) return [];
  const single = ["a", "", "0", "a.b", "constructor", ...hints.strings, ...hints.names].flatMap((name) =>
    space.names.has(name) ? [] : [{ ...base, [name]: space.child(name).smallest ?? null }],
  );
  const keys = [1, 2, 3, 4, 5, 6].map((seed) => drawOf(keySpace(space))(seeded(seed), 0));
  const [first, second] = new Set(keys.filter((key) => typeof key === "string" && !space.names.has(key)) as string[]);
  if (first === undefined || second === undefined) return single;
  const entry = drawSmall(space.child(first), 4) ?? null;
  const paired = [[entry, entry], ...twins(space.child(first))].flatMap(([a = null, b = null]) => [
    { ...base, [first]: a },
    { ...base, [second]: b },
    { ...base, [first]: a, [second]: b },
  ]);
  return [...single, ...paired];
}

/** Pairs of records that agree in all but one field. Code that keys them by another field keeps only one of the two. */
function twins(space: Space): [JsonValue, JsonValue][] {
  const record = space.types & OBJECT ? drawOf(space)(seeded(0), 4) : undefined;
  if (record === undefined || !isJsonObject(record)) return [];
  const here = space.around(record);
  return Object.entries(record)
    .slice(0, TWINS)
    .flatMap(([name, value]) => {
      const others = [1, 2, 3, 4].map((seed) => drawOf(here.child(name))(seeded(seed), 1));
      const other = others.find((each) => each !== undefined && !jsonEqual(each, value));
      return other === undefined ? [] : [[record, { ...record, [name]: other }]];
    });
}
