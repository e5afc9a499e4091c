import { formatMatcher, formatNamed } from "../automata/format-matcher.js";
import { patternMatcher } from "../automata/matcher.js";
import type { Matchers } from "./checks/strings.js";

/** Any pattern and any format. A compiled contract brings only those that it uses. */
export const MATCHERS: Matchers = {
  pattern: patternMatcher,
  format: (name) => ({ matches: formatMatcher(name), example: formatNamed(name).examples[0] as string }),
};
