import { Char } from "./char.js";
import { endOfExactNumber, hasNoDoubtfulNumber, startsNumber } from "./number.js";
import type { SizeCounter } from "./size-counter.js";

/**
 * Whether `JSON.parse` lost nothing of a valid text, given the counts of its result. A repeated key leaves the value
 * with fewer keys than the text. The second way is the slower, and only it can say no.
 */
export function isLossless(text: string, counts: SizeCounter): boolean {
  return isSettledByColons(text, counts) || isSettledByTokens(text, counts);
}

/**
 * Every key ends with a quote that no lone backslash escapes, and then a colon. Strings can hold more of those, never
 * fewer, so if there are as many as the value has keys, none is repeated.
 */
function isSettledByColons(text: string, { keys, hasNumber }: SizeCounter): boolean {
  let keysLeft = keys;
  for (let colon = text.indexOf(":"); colon >= 0; colon = text.indexOf(":", colon + 1)) {
    let last = colon - 1;
    while (text.charCodeAt(last) <= Char.Space) last--;
    const isEscaped = text.charCodeAt(last - 1) === Char.Backslash && text.charCodeAt(last - 2) !== Char.Backslash;
    if (text.charCodeAt(last) === Char.Quote && !isEscaped) keysLeft--;
  }
  return keysLeft === 0 && (!hasNumber || hasNoDoubtfulNumber(text));
}

function isSettledByTokens(text: string, { keys }: SizeCounter): boolean {
  let keysLeft = keys;
  for (let index = 0; index < text.length; ) {
    const code = text.charCodeAt(index);
    if (code === Char.Quote) {
      index = endOfString(text, index);
    } else if (startsNumber(code)) {
      index = endOfExactNumber(text, index);
      if (index < 0) return false;
    } else {
      if (code === Char.Colon) keysLeft--;
      index++;
    }
  }
  return keysLeft === 0;
}

/** A quote ends the string unless an odd number of backslashes comes before it. 0 if none does. */
export function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); ; quote = text.indexOf('"', quote + 1)) {
    let first = quote;
    while (text.charCodeAt(first - 1) === Char.Backslash) first--;
    if ((quote - first) % 2 === 0) return quote + 1;
  }
}
