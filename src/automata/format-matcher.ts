import type { Format } from "../schema/formats/format.js";
import { FORMATS } from "../schema/formats/index.js";
import { hasLength, type Matcher, patternMatcher } from "./matcher.js";
import { memo } from "./memo.js";

/** The engine's stack, which a repeated group fills, is finite. */
export const LONGEST_QUICK_TEXT = 2000;

export function formatNamed(name: string): Format {
  const format = FORMATS.get(name);
  if (format === undefined) throw new Error(`${name} is no known format`);
  return format;
}

export const formatMatcher: (name: string) => (text: string) => boolean = memo((name) => {
  const { pattern, quick, maxLength = Infinity, refinement } = formatNamed(name);
  let matches: Matcher | undefined;
  const decide = (text: string): boolean => {
    matches ??= patternMatcher(pattern);
    return hasLength(text, 0, maxLength) && matches(text) && (refinement?.test(text) ?? true);
  };
  const longest = Math.min(maxLength, LONGEST_QUICK_TEXT);
  return quick === undefined ? decide : (text) => (text.length <= longest && quick.test(text)) || decide(text);
});

export function matchesFormat(name: string, text: string): boolean {
  return formatMatcher(name)(text);
}
