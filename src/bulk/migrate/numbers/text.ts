import { endOfString } from "../../../json/parse/lossless.js";
import { mapNumbers, Spelt } from "./spelt.js";

/**
 * The end of a number that JavaScript may spell otherwise: one with a zero that ends its fraction, an exponent, many
 * digits, or a tiny value, and minus zero. It can match within a string too.
 */
const MAYBE_ODD = /\d(?:[,}\] \t\r\n]|$)(?<=(?:\.\d*0|\d[eE][-+]?\d+|-0|[\d.]{16}|\.0{6}\d+)\D?)/;

/** Exact arithmetic takes time by the digits that a number has when it is written out. */
const MOST_DIGITS = 1000;

const isOdd = (spelling: string): boolean => String(Number(spelling)) !== spelling;

/** Whether well-formed JSON has a number that JavaScript would write otherwise. */
export function hasOddNumber(text: string): boolean {
  if (!MAYBE_ODD.test(text)) return false;
  let found = false;
  replaceNumbers(text, (spelling) => {
    found ||= isOdd(spelling);
    return "";
  });
  return found;
}

/** Reads well-formed JSON, with each such number as a `Spelt`. */
export function parseSpelt(text: string): unknown {
  const spellings: string[] = [];
  const indexed = replaceNumbers(text, (spelling) => String(spellings.push(spelling) - 1));
  return mapNumbers(JSON.parse(indexed), (index) => {
    const spelling = spellings[index as number] as string;
    return isOdd(spelling) ? new Spelt(spelling) : Number(spelling);
  });
}

/** The text with a zero for each number that can be carried, so that its other faults show, at the same places. */
export function withoutCarriedNumbers(text: string): string {
  return replaceNumbers(text, (spelling) => {
    const [digits = "", exponent = 0] = spelling.split(/e/i);
    return digits.length + Math.abs(Number(exponent)) > MOST_DIGITS ? spelling : "0".padEnd(spelling.length);
  });
}

function replaceNumbers(text: string, replace: (spelling: string) => string): string {
  const token = /["\d-]/g;
  const number = /[\d.eE+-]+/y;
  let result = "";
  let offset = 0;
  while (token.test(text)) {
    const start = token.lastIndex - 1;
    if (text[start] === '"') token.lastIndex = endOfString(text, start);
    else {
      number.lastIndex = start;
      number.test(text);
      result += text.slice(offset, start) + replace(text.slice(start, number.lastIndex));
      offset = token.lastIndex = number.lastIndex;
    }
  }
  return result + text.slice(offset);
}
