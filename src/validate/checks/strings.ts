import { formatMatcher, formatNamed, patternMatcher } from "../../automata/matcher.js";
import { excerpt } from "../../json/excerpt.js";
import { codePointLength } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { amount } from "../wording.js";
import type { Check } from "./check.js";
import { recalling } from "./recall.js";

const type = "string";

/** A character is one or two UTF-16 units, so most lengths are decided without counting. */
export function* stringChecks({ minLength, maxLength, pattern, format }: SchemaNode): Generator<Check<string>> {
  if (minLength) {
    yield {
      keyword: "minLength",
      type,
      test: (text) => text.length >= 2 * minLength - 1 || codePointLength(text) >= minLength,
      message: () => (minLength === 1 ? "Must not be empty." : `Must have ${amount("least", minLength, "character")}.`),
    };
  }
  if (maxLength !== undefined) {
    yield {
      keyword: "maxLength",
      type,
      test: (text) => text.length <= maxLength || codePointLength(text) <= maxLength,
      message: () => `Must have ${amount("most", maxLength, "character")}.`,
    };
  }
  if (pattern !== undefined) {
    const message = () => `Must match the pattern ${excerpt(pattern, 200)}.`;
    yield { keyword: "pattern", type, test: recalling(patternMatcher(pattern)), message };
  }
  if (format !== undefined) {
    const message = () =>
      `Must have the format "${format}", as ${JSON.stringify(formatNamed(format).examples[0])} has.`;
    yield { keyword: "format", type, test: recalling(formatMatcher(format)), message };
  }
}
