import { valueAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { labelOf } from "../meaning/labels.js";
import { converted, originOf, overhangOf, unitOf } from "../meaning/quantities.js";
import { instantsAt, PARTS, partNamed, timeAt } from "../meaning/times.js";
import type { Leaf } from "../trace/leaves.js";
import type { Flow, Sample } from "../trace/trace.js";
import { type Expectation, misconverted, samplesOf } from "./expectation.js";

const DAY = 86_400_000;

/** A time stays the same instant, and a year, month or day stays that part of its date. */
export const rightTimes: Expectation = function* (survey) {
  for (const flows of survey.routes.values()) {
    const [first] = flows as [Flow];
    const partners = survey.ingredientsOf(first);
    for (const [flow, sample] of samplesOf(flows)) {
      const expected =
        (partners.every((leaf) => partNamed(leaf) >= 0) ? wrongPart(flow, sample) : undefined) ??
        (partners.length === 0 ? wrongInstant(flow, sample) : wrongOffset(flow, sample, partners));
      if (expected === undefined) continue;
      yield misconverted(flow, sample, expected);
      break;
    }
  }
};

function wrongPart({ from, to }: Flow, { input, output }: Sample): string | undefined {
  const [field, number, date] =
    partNamed(from) >= 0 ? [from, input, timeAt(to, output)] : [to, output, timeAt(from, input)];
  const part = partNamed(field);
  if (date?.parts[part] === undefined || typeof number !== "number" || (part === 0 && number < 100)) return undefined;
  // The 31st of a short month rolls over into the next.
  if (field === from && (date.parts[2] ?? 0) <= 3) return undefined;
  const utc = new Date(date.instant).toISOString().split(/\D/).map(Number);
  const shifts = part !== 1 ? [0] : originOf(field) === undefined ? [0, 1] : [1 - (originOf(field) as number)];
  const isRight = shifts.some((shift) =>
    [date.parts[part], utc[part]].some((each) => Math.floor(each ?? 0) === Math.floor(number) + shift),
  );
  return isRight ? undefined : `the two are not the same ${PARTS[part]}`;
}

/** Each with the length of its smallest step. A time with an offset may also be cut to its own local date. */
function readingsOf(leaf: Leaf, value: JsonValue): { instant: number; tick: number; isLocal?: true }[] {
  const time = timeAt(leaf, value);
  if (time === undefined) return typeof value === "number" ? instantsAt(leaf, value) : [];
  const { parts, instant, hasOffset } = time;
  const tick = [DAY, DAY, 60_000, String(value).includes(".") ? 1.001 : 1000][parts.length - 3] as number;
  const [year = 0, month = 1, day = 1] = parts;
  const local = { instant: new Date(0).setUTCFullYear(year, month - 1, day), tick: DAY, isLocal: true } as const;
  return hasOffset ? [{ instant, tick }, local] : [{ instant, tick }];
}

function wrongInstant({ from, to }: Flow, { input, output }: Sample): string | undefined {
  const [old, now] = [timeAt(from, input), timeAt(to, output)];
  if (old === undefined && now === undefined) return undefined;
  const said = [from, to].map((leaf) => `${labelOf(leaf).name} ${labelOf(leaf).text}`);
  // A wall-clock time in a zone that only the description names cannot be placed.
  const isZoned = [old, now].some(
    (time, side) =>
      time &&
      !time.hasOffset &&
      /local|zone|\btime in\b|[+-]\d|\b(?!UTC|ISO|RFC)[A-Z]{2,3}T\b|\w+\/[A-Z][a-z]|[A-Z][a-z]+ time/.test(
        `${said[side]}`,
      ),
  );
  const [before, after] = [readingsOf(from, input), readingsOf(to, output)];
  if (before.length === 0 || after.length === 0) return undefined;
  const overhang = (overhangOf(to) ?? 0) - (overhangOf(from) ?? 0);
  const isDerived =
    /expir|due|deadline|until|next|end/i.test(`${said[1]}`) &&
    !/expir|due|deadline|until|next|end|last|to\b/i.test(`${said[0]}`);
  if (isDerived || (overhang !== 0 && !(old?.parts.length === 3 && now?.parts.length === 3))) return undefined;
  const isKnown = overhangOf(to) !== undefined && overhangOf(from) !== undefined;
  const isRight = before.some((a) =>
    after.some((b) => {
      if ((a.isLocal && (b.tick < DAY || b.isLocal)) || (b.isLocal && a.tick < DAY)) return false;
      const gaps = (isKnown ? [overhang] : [0, overhang]).map((days) => Math.abs(b.instant - a.instant - days * DAY));
      return Math.min(...gaps) < (isZoned ? 15 * 3_600_000 + (a.tick === DAY ? DAY : 0) : 0) + Math.max(a.tick, b.tick);
    }),
  );
  const instant = new Date((before[0]?.instant ?? 0) + (isKnown ? overhang * DAY : 0));
  return isRight || Number.isNaN(instant.getTime()) ? undefined : `the schemas give ${instant.toISOString()}`;
}

/** A wall-clock time with its offset from UTC beside it is that far ahead of the instant. */
function wrongOffset(
  { from, to }: Flow,
  { input, output, artifact }: Sample,
  [offset, ...more]: Leaf[],
): string | undefined {
  const [local, time] = [timeAt(from, input), timeAt(to, output)];
  if (!offset || more.length > 0 || local?.hasOffset !== false || !time?.hasOffset) return undefined;
  const { name, text } = labelOf(offset);
  if (!/(?:utc|tz|zone|gmt)_?offset/i.test(name) && !(/offset/i.test(name) && /utc/i.test(text))) return undefined;
  const value = valueAt(artifact, [...from.segments.slice(0, -1), name]);
  const [ahead] = typeof value === "number" ? converted({ ...unitOf(offset), amount: value }, { units: ["ms"] }) : [];
  if (ahead === undefined) return undefined;
  const isBehind = /behind|west|getTimezoneOffset|utc minus|add\w* to (?:the )?local/i.test(text);
  const instant = local.instant + (isBehind && !/ahead|east/i.test(text) ? ahead : -ahead);
  const isRight =
    Math.abs(time.instant - instant) < 1000 || (isBehind && /ahead|east|negative/i.test(text)) || Math.abs(ahead) > DAY;
  return isRight ? undefined : `an offset of ${value} gives ${new Date(instant).toISOString()}`;
}
