import type { Format } from "../schema/formats/format.js";
import { formatTest } from "../schema/formats/format-test.js";
import { FORMATS } from "../schema/formats/index.js";
import { type Matcher, patternMatcher } from "./matcher.js";
import { memo } from "./memo.js";

/** Backtracking cannot take long on so few characters, and reading a format's pattern would. */
const SHORT_TEXT = 4;

export function formatNamed(name: string): Format {
  const format = FORMATS.get(name);
  if (format === undefined) throw new Error(`${name} is no known format`);
  return format;
}

export const formatMatcher: (name: string) => (text: string) => boolean = memo((name) => {
  const format = formatNamed(name);
  let matches: Matcher | undefined;
  let native: RegExp | undefined;
  return formatTest(format, (text) => {
    if (text.length <= SHORT_TEXT) native ??= new RegExp(format.pattern, "u");
    else matches ??= patternMatcher(format.pattern);
    return matches ? matches(text) : (native as RegExp).test(text);
  });
});

export function matchesFormat(name: string, text: string): boolean {
  return formatMatcher(name)(text);
}
