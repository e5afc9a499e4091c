import { formatMatcher, formatNamed } from "../automata/format-matcher.js";
import { patternMatcher } from "../automata/matcher.js";
import { target } from "../view/parts.js";
import { addNumberChecks } from "./checks/numbers.js";
import { UNION_TOOLS } from "./explain/unions.js";
import type { Toolkit } from "./plan.js";

/** For any schema. */
export const STANDARD_TOOLKIT: Toolkit = {
  target,
  pattern: patternMatcher,
  format: (name) => ({ matches: formatMatcher(name), example: formatNamed(name).examples[0] as string }),
  addNumberChecks,
  unions: UNION_TOOLS,
};
