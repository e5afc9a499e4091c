import type { PatternBudget } from "../../automata/limit.js";
import { excerpt } from "../../json/excerpt.js";
import { codePointLength } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { STRING } from "../../schema/types.js";
import { amount } from "../wording.js";
import { Check } from "./check.js";

export type Matcher = (text: string, budget?: PatternBudget) => boolean;

export interface Matchers {
  pattern(source: string): Matcher;
  format(name: string): { readonly matches: Matcher; readonly example: string };
}

/** A character is one or two UTF-16 units, so most lengths are decided without counting. */
export function addStringChecks(checks: Check[], node: SchemaNode, matchers: Matchers): void {
  const { minLength, maxLength, pattern, format } = node;
  if (minLength) {
    const test = (text: string) => text.length >= 2 * minLength - 1 || codePointLength(text) >= minLength;
    const message = () =>
      minLength === 1 ? "Must not be empty." : `Must have ${amount("least", minLength, "character")}.`;
    checks.push(new Check("minLength", STRING, test, message));
  }
  if (maxLength !== undefined) {
    const test = (text: string) => text.length <= maxLength || codePointLength(text) <= maxLength;
    checks.push(new Check("maxLength", STRING, test, () => `Must have ${amount("most", maxLength, "character")}.`));
  }
  if (pattern !== undefined) {
    const message = () => `Must match the pattern ${excerpt(pattern, 200)}.`;
    checks.push(new Check("pattern", STRING, matchers.pattern(pattern), message));
  }
  if (format !== undefined) {
    const { matches, example } = matchers.format(format);
    const message = () => `Must have the format "${format}", as ${JSON.stringify(example)} has.`;
    checks.push(Object.assign(new Check("format", STRING, matches, message), { format }));
  }
}
