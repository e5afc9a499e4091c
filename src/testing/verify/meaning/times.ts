import { memo } from "../../../automata/memo.js";
import { wordsOf } from "../../../compat/align/words.js";
import type { JsonValue } from "../../../json/value.js";
import { numberLine } from "../../generate/numbers.js";
import type { Leaf } from "../trace/leaves.js";
import { labelOf } from "./labels.js";
import { converted, isShaped, unitOf } from "./quantities.js";

export const PARTS = ["year", "month", "day", "hour", "minute", "second"] as const;

/** A date, or a date and time, as a text spells it. */
export interface Time {
  /** In the order of `PARTS`, as far as they go. */
  readonly parts: readonly number[];
  /** Milliseconds since 1970. A time with no offset is read as UTC. */
  readonly instant: number;
  readonly hasOffset: boolean;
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
  const offset = Number(`${sign}1`) * (+hours * 60 + +minutes);
  return {
    parts,
    instant: midnight + ((hour * 60 + minute - offset) * 60 + second) * 1000,
    hasOffset: found[7] !== undefined,
  };
}

/** The instants that a number may stand for, as a count since 1970. With no unit, it counts seconds or milliseconds. */
export function instantsAt(leaf: Leaf, amount: number): { instant: number; tick: number }[] {
  const { name, text } = labelOf(leaf);
  const said = `${wordsOf(name).join(" ")} ${text}`;
  const { units } = unitOf(leaf);
  if (
    /\b(?:since|from|after) (?!(?:the )?(?:unix|epoch|1970|jan\w* 1,? 1970|1 jan\w* 1970))|excel|ntp|gps|julian/i.test(
      said,
    )
  )
    return [];
  if (units.length === 0 && !/unix|epoch|timestamp|^[\w ]+ at\b|^ts\b/i.test(said)) return [];
  const { high } = numberLine(leaf.space);
  // A maximum that is a day of these centuries in one unit only tells the unit.
  const fitting = [1000, 1].filter((tick) => high * tick > 1e12 && high * tick < 3e14);
  const ticks =
    units.length > 0 ? converted({ amount: 1, units }, { units: ["ms"] }) : fitting.length === 1 ? fitting : [1000, 1];
  return ticks.map((tick) => ({ instant: amount * tick, tick }));
}

/** Which of `PARTS` a field such as `birthYear` holds, or -1. */
export const partNamed = (leaf: Leaf): number =>
  /week|of (?:the )?year, /i.test(labelOf(leaf).text) ? -1 : partInName(labelOf(leaf).name);

const partInName = memo((name) => {
  const words = wordsOf(name).join(" ");
  if (/week|of year/.test(words)) return -1;
  return words === "day of month" ? 2 : PARTS.findIndex((part) => new RegExp(`\\b${part}(?: index)?$`).test(words));
});
