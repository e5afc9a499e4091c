import { codePointLength } from "../json/value.js";
import type { Format } from "../schema/formats/format.js";
import { FORMATS } from "../schema/formats/index.js";
import { Automaton } from "./automaton.js";
import { backtrack } from "./backtrack.js";
import { memo } from "./memo.js";
import { nativeLimit } from "./native-limit.js";
import { parsePattern } from "./parse.js";

type Matcher = (text: string) => boolean;

/** The engine refuses to compile some patterns far longer than this. */
const LONGEST_NATIVE_SOURCE = 5000;

export const parsed = memo(parsePattern);

/**
 * Whether a pattern finds a match in a text, in time linear in the text. Only a pattern with a back-reference can fail
 * to say, by throwing `PatternLimitError`.
 */
export const patternMatcher: (source: string) => Matcher = memo((source): Matcher => {
  const { syntax, upper, lower } = parsed(source);
  let automaton: Automaton | undefined;
  const scan: Matcher = (text) => {
    automaton ??= new Automaton(upper);
    return automaton.matches(text);
  };
  if (upper !== lower) return (text) => scan(text) && backtrack(syntax, text);

  const limit = source.length > LONGEST_NATIVE_SOURCE ? -1 : nativeLimit(upper);
  if (limit < 0) return scan;
  const native = new RegExp(syntax.raw, "u");
  return (text) => (text.length <= limit ? native.test(text) : scan(text));
});

export function formatNamed(name: string): Format {
  const format = FORMATS.get(name);
  if (format === undefined) throw new Error(`${name} is no known format`);
  return format;
}

export const formatMatcher: (name: string) => Matcher = memo((name): Matcher => {
  const { pattern, maxLength = Infinity, refinement } = formatNamed(name);
  const matches = patternMatcher(pattern);
  if (refinement === undefined && maxLength === Infinity) return matches;
  return (text) =>
    (text.length <= maxLength || codePointLength(text) <= maxLength) &&
    matches(text) &&
    (refinement?.test(text) ?? true);
});

export function matchesPattern(source: string, text: string): boolean {
  return patternMatcher(source)(text);
}

export function matchesFormat(name: string, text: string): boolean {
  return formatMatcher(name)(text);
}
