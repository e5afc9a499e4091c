import { RegExpValidator } from "@eslint-community/regexpp";
import type { Format } from "./format.js";

/**
 * Valid with the `u` flag, or without it unless a letter is escaped for nothing: `\a` and `\Z` belong to other dialects.
 * The engine's own parser is not asked, since it builds a large set for each `\p{…}` of what may be untrusted text.
 */
function isRegex(text: string): boolean {
  return parses(text, true) || parses(text, false);
}

function parses(text: string, unicode: boolean): boolean {
  let isForeign = false;
  const validator = new RegExpValidator({
    ecmaVersion: 2024,
    onCharacter(start, end, value) {
      isForeign ||=
        end - start === 2 && value === text.charCodeAt(start + 1) && /\\[a-z]/i.test(text.slice(start, end));
    },
  });
  try {
    validator.validatePattern(text, 0, text.length, { unicode });
    return !isForeign;
  } catch {
    return false;
  }
}

export const regex: Format = {
  pattern: "",
  refinement: { test: isRegex, certain: String.raw`^(?:[^\\^$*+?()[\]{}|][*+?]?|[$^|])*$` },
  examples: ["a", "^a+$"],
  usual: String.raw`^\^?(?:(?:[a-z0-9.]|\\d|\[a-z\])[*+?]?)+\$?$`,
};
