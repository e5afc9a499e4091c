import { Char } from "./char.js";
import { doubleSpeltBy } from "./long-number.js";

/** A double keeps any 15 digits, unless an exponent takes them out of its range. */
const SAFE_LENGTH = 15;

/** The most digits that `toPrecision` gives. */
const MOST_PRINTED = 100;

export function startsNumber(code: number): boolean {
  return (code >= Char.Zero && code <= Char.Nine) || code === Char.Minus;
}

/** Where the number that starts at `start` ends; or that offset negated, if a double would change the number. */
export function endOfExactNumber(text: string, start: number): number {
  let end = start + 1;
  let hasExponent = false;
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (code === Char.LowerE || code === Char.UpperE) hasExponent = true;
    else if (!startsNumber(code) && code !== Char.Point && code !== Char.Plus) break;
  }
  const digits = text.charCodeAt(start) === Char.Minus ? start + 1 : start;
  if (!hasExponent && (end - digits <= SAFE_LENGTH || doubleSpeltBy(text, digits, end) >= 0)) return end;
  return isExact(text.slice(start, end)) ? end : -end;
}

/**
 * Whether all that looks like a number, in strings or not, is exact; given that none overflows, which the value
 * shows. Only two kinds can be inexact then, and both are found without reading most of the text: a run of more than
 * `SAFE_LENGTH` digits, and an exponent of minus a hundred or less.
 */
export function hasNoDoubtfulNumber(text: string): boolean {
  for (let probe = SAFE_LENGTH; probe < text.length; probe += SAFE_LENGTH + 1) {
    if (!isInRun(text, probe)) continue;
    const start = startOfRun(text, probe);
    // A run that ends sooner is too short.
    if (!isInRun(text, start + SAFE_LENGTH)) continue;
    const end = endOfExactNumber(text, start);
    // What follows a number is space, a comma, a closing bracket or nothing. Long ids in strings mostly end in a quote.
    if (end < 0 && " \t\n\r,]}".includes(text.charAt(-end))) return false;
    probe = Math.abs(end) - 1;
  }
  for (let minus = text.indexOf("-"); minus >= 0; minus = text.indexOf("-", minus + 1)) {
    const before = text.charCodeAt(minus - 1);
    const isExponent = (before === Char.LowerE || before === Char.UpperE) && isInRun(text, minus - 2);
    if (isExponent && isInRun(text, minus + 3) && endOfExactNumber(text, startOfRun(text, minus - 2)) < 0) return false;
  }
  return true;
}

function isInRun(text: string, index: number): boolean {
  const code = index < text.length ? text.charCodeAt(index) : 0;
  return (code >= Char.Zero && code <= Char.Nine) || code === Char.Point;
}

function startOfRun(text: string, index: number): number {
  let start = index;
  while (start > 0 && isInRun(text, start - 1)) start--;
  return start;
}

/**
 * Whether a number is what its double prints as: at the shortest, as `0.1` and `1.50` are, or to as many digits as it
 * has, as C prints 0.1 as `0.10000000000000001`. `9007199254740993` is neither. A plain whole number has only the
 * first way, since it may be an id, which must be written back digit for digit.
 */
export function isExact(spelling: string): boolean {
  const value = Number(spelling);
  if (!Number.isFinite(value)) return false;
  const shortest = String(value);
  if (shortest === spelling) return true;
  // The double is the nearest to the number, so equal digits imply an equal exponent.
  const digits = significantDigits(spelling);
  if (digits === significantDigits(shortest)) return true;
  if (digits.length > MOST_PRINTED || (Number.isInteger(value) && !/e/i.test(spelling))) return false;
  const printed = (length: number): string => significantDigits(value.toPrecision(length));
  // Where the double lies just halfway, JavaScript rounds up and C to the even digit.
  return printed(digits.length) === digits || printed(MOST_PRINTED) === `${digits}5`;
}

function significantDigits(spelling: string): string {
  const digits = spelling.replace(/^[-0.]+|\.|e.*/gi, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return digits.slice(0, end);
}
