import { memo } from "../../../automata/memo.js";
import { wordsOf } from "../../../compat/align/words.js";
import type { JsonValue } from "../../../json/value.js";
import { numberLine } from "../../generate/numbers.js";
import type { Leaf } from "../trace/leaves.js";
import { labelOf } from "./labels.js";
import { converted, isShaped, unitOf } from "./quantities.js";

export const DAY = 86_400_000;
export const PARTS = ["year", "month", "day", "hour", "minute", "second"] as const;

/** A date, or a date and time, as a text spells it. */
export interface Time {
  /** In the order of `PARTS`, as far as they go. */
  readonly parts: readonly number[];
  /** Milliseconds since 1970. A time with no offset is read as UTC. */
  readonly instant: number;
  /** In milliseconds ahead of UTC. */
  readonly offset: number | undefined;
}

const ISO = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?(Z|[+-]\d\d:?\d\d)?)?$/i;
const LAYOUT = /\b(?:(?:YYYY|MM|DD)[./-]?){3}/i;

/** Reads ISO 8601, or the layout that the description gives, such as `DD/MM/YYYY`. */
export function timeAt(leaf: Leaf, value: JsonValue): Time | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  const layout = LAYOUT.exec(labelOf(leaf).text)?.[0].toUpperCase().replace(/\W$/, "");
  if (!layout && !isShaped(leaf)) return undefined;
  const text = String(value);
  const fits = layout && new RegExp(`^${layout.replace(/[YMD]/g, "\\d")}(?!\\d)`).test(text);
  const part = (token: string) => text.slice(layout?.indexOf(token)).slice(0, token.length);
  const found = ISO.exec(fits ? `${part("YYYY")}-${part("MM")}-${part("DD")}${text.slice(layout.length)}` : text);
  if (found === null) return undefined;
  const parts = found.slice(1, 7).filter(Boolean).map(Number);
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0, second = 0] = parts;
  const midnight = new Date(0).setUTCFullYear(year, month - 1, day);
  if (new Date(midnight).getUTCMonth() !== month - 1) return undefined;
  const [, sign = "", hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)/.exec(found[7] ?? "") ?? [];
  const offset = Number(`${sign}1`) * (+hours * 60 + +minutes) * 60_000;
  const instant = midnight + ((hour * 60 + minute) * 60 + second) * 1000 - offset;
  return { parts, instant, offset: found[7] === undefined ? undefined : offset };
}

const ZONE = /local|zone|\btime in\b|[+-]\d|\b(?!UTC|ISO|RFC)[A-Z]{2,3}T\b|\w+\/[A-Z][a-z]|[A-Z][a-z]+ time/;
const OTHER_EPOCH =
  /\b(?:since|from|after) (?!(?:the )?(?:unix|epoch|1970|jan\w* 1,? 1970|1 jan\w* 1970))|excel|ntp|gps|julian/i;

/**
 * The instants that a text, or a count since 1970, may stand for, each with how far it may be off. Where it is
 * `unplaced`, a wall-clock time in a zone that only the description names may be off by any zone's offset.
 */
export function momentsAt(leaf: Leaf, value: JsonValue, unplaced: boolean): { instant: number; tick: number }[] {
  const { name, text } = labelOf(leaf);
  const time = timeAt(leaf, value);
  if (time) {
    const tick = [DAY, DAY, 60_000, `${value}`.includes(".") ? 1.001 : 1000][time.parts.length - 3] as number;
    const isZoned = unplaced && time.offset === undefined && ZONE.test(`${name} ${text}`);
    return [{ instant: time.instant, tick: tick + (isZoned ? 15 * 3_600_000 : 0) }];
  }
  const said = `${wordsOf(name).join(" ")} ${text}`;
  const { units } = unitOf(leaf);
  const isStamp = units.length > 0 || /unix|epoch|timestamp|^[\w ]+ at\b|^ts\b/i.test(said);
  if (typeof value !== "number" || !isStamp || OTHER_EPOCH.test(said)) return [];
  // With no unit, it counts seconds or milliseconds. A maximum that is a day of these centuries in one tells which.
  const { high } = numberLine(leaf.space);
  const fitting = [1000, 1].filter((tick) => high * tick > 1e12 && high * tick < 3e14);
  const ticks =
    units.length > 0 ? converted({ amount: 1, units }, { units: ["ms"] }) : fitting.length === 1 ? fitting : [1000, 1];
  return ticks.map((tick) => ({ instant: value * tick, tick }));
}

/** Which of `PARTS` a field such as `birthYear` holds, or -1. */
export const partNamed = (leaf: Leaf): number =>
  /week|since|of (?:the )?year, /i.test(labelOf(leaf).text) ? -1 : partInName(labelOf(leaf).name);

const partInName = memo((name) => {
  const words = wordsOf(name).join(" ");
  if (/week|of year/.test(words)) return -1;
  return words === "day of month" ? 2 : PARTS.findIndex((part) => new RegExp(`\\b${part}(?: index)?$`).test(words));
});
