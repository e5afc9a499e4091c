import { codePointLength } from "../../json/value.js";
import type { Format } from "./format.js";

/** The engine's stack, which a repeated group fills, is finite. */
const LONGEST_QUICK_TEXT = 2000;

/** Tells the strings of a format, given what `matches` its pattern. */
export function formatTest(
  { quick, maxLength = Infinity, refinement }: Format,
  matches: (text: string) => boolean,
): (text: string) => boolean {
  const longest = Math.min(maxLength, LONGEST_QUICK_TEXT);
  return (text) =>
    (text.length <= longest && quick?.test(text)) ||
    ((text.length <= maxLength || codePointLength(text) <= maxLength) &&
      matches(text) &&
      (refinement?.test(text) ?? true));
}
