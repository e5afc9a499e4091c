import { valueAt } from "../../../json/pointer.js";
import { originOf, overhangOf } from "../meaning/counting.js";
import { labelOf } from "../meaning/labels.js";
import { converted, unitOf } from "../meaning/quantities.js";
import { DAY, momentsAt, PARTS, partNamed, timeAt } from "../meaning/times.js";
import type { Leaf } from "../trace/leaves.js";
import type { Sample } from "../trace/trace.js";
import { ofEachSample } from "./expectation.js";

/** A time stays the same instant, and a year, month or day stays that part of its date. */
export const rightTimes = ofEachSample(({ from, to, ingredients }) => {
  const [old, now] = [from, to].map((leaf) => `${labelOf(leaf).name} ${labelOf(leaf).text}`) as [string, string];
  const isDerived =
    /expir|due|deadline|until|next|end/i.test(now) && !/expir|due|deadline|until|next|end|last|to\b/i.test(old);
  const hasParts = [from, to].some((leaf) => partNamed(leaf) >= 0) && ingredients.every((leaf) => partNamed(leaf) >= 0);
  return (sample) => (hasParts && wrongPart(sample)) || (!isDerived && wrongInstant(sample, ingredients));
});

function wrongPart({ from, to, input, output }: Sample): string | false {
  const [field, number, date] =
    partNamed(from) >= 0 ? [from, input, timeAt(to, output)] : [to, output, timeAt(from, input)];
  const part = partNamed(field);
  if (date?.parts[part] === undefined || typeof number !== "number" || (part === 0 && number < 100)) return false;
  // The 31st of a short month rolls over into the next.
  if (field === from && (date.parts[2] ?? 0) <= 3) return false;
  const utc = new Date(date.instant).toISOString().split(/\D/).map(Number);
  const origins = part === 1 ? [originOf(field) ?? [0, 1]].flat() : [1];
  const readings = [date.parts[part], utc[part]].map((each) => Math.floor(each ?? 0));
  const isRight = origins.some((origin) => readings.includes(Math.floor(number) + 1 - origin));
  return !isRight && `the two are not the same ${PARTS[part]}`;
}

function wrongInstant(sample: Sample, ingredients: readonly Leaf[]): string | false {
  const { from, to, input, output } = sample;
  const [old, now] = [timeAt(from, input), timeAt(to, output)];
  if (!old && !now) return false;
  const days = overhangOf(to) === overhangOf(from) ? 0 : Number(overhangOf(to)) - Number(overhangOf(from));
  if (days !== 0 && !(old?.parts.length === 3 && now?.parts.length === 3)) return false;
  const isPlaced = old && old.offset === undefined && now?.offset !== undefined;
  const ahead = ingredients.length === 0 ? 0 : isPlaced ? offsetIn(sample, ingredients) : Number.NaN;
  const before = momentsAt(from, input, ingredients.length === 0);
  const after = momentsAt(to, output, true);
  const expected = (instant = Number.NaN) => instant + days * DAY - ahead;
  // A time with an offset may be cut to its own local date.
  const local = Math.abs(old?.offset ?? 0) + Math.abs(now?.offset ?? 0);
  const isRight = before.some((a) =>
    after.some((b) => {
      const tick = Math.max(a.tick, b.tick);
      return Math.abs(b.instant - expected(a.instant)) < tick + (tick >= DAY ? local : 0);
    }),
  );
  const right = new Date(expected(before[0]?.instant));
  return !isRight && after.length > 0 && !Number.isNaN(right.getTime()) && `the schemas give ${right.toISOString()}`;
}

/** How far a wall-clock time is ahead of UTC, where the one field that goes into the result with it says. Else NaN. */
function offsetIn({ from, artifact }: Sample, [offset, ...more]: readonly Leaf[]): number {
  if (offset === undefined || more.length > 0) return Number.NaN;
  const { name, text } = labelOf(offset);
  const isOffset = /(?:utc|tz|zone|gmt)_?offset/i.test(name) || (/offset/i.test(name) && /utc/i.test(text));
  const isBehind = /behind|west|getTimezoneOffset|utc minus|add\w* to (?:the )?local/i.test(text);
  const amount = Number(valueAt(artifact, [...from.segments.slice(0, -1), name]));
  const [ahead = Number.NaN] = converted({ ...unitOf(offset), amount }, { units: ["ms"] });
  const isClear = isOffset && !(isBehind && /ahead|east|negative/i.test(text)) && Math.abs(ahead) <= DAY;
  return isClear ? (isBehind ? -ahead : ahead) : Number.NaN;
}
