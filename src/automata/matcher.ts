import { codePointLength } from "../json/value.js";
import { Automaton } from "./automaton.js";
import { backtrack } from "./backtrack.js";
import { withCountAsLength } from "./counts.js";
import { type PatternBudget, PatternLimitError } from "./limit.js";
import { memo } from "./memo.js";
import { nativeLimit } from "./native-limit.js";
import { parsePattern } from "./parse.js";
import { canSimulate, Simulation } from "./simulation.js";

export type Matcher = (text: string, budget?: PatternBudget) => boolean;

/** The engine refuses to compile some patterns far longer than this. */
const LONGEST_NATIVE_SOURCE = 5000;

export const parsed = memo(parsePattern);

/**
 * Whether a pattern finds a match in a text, in time linear in the text. Only an opaque pattern or one with a
 * back-reference can fail to say, by throwing `PatternLimitError`.
 */
export const patternMatcher: (source: string) => Matcher = memo((source): Matcher => {
  const { syntax, upper, lower } = parsed(source);
  if (syntax === undefined) {
    return () => {
      throw new PatternLimitError(source, "is written in a dialect that JavaScript does not read");
    };
  }
  const { expression, minLength, maxLength } = withCountAsLength(upper);
  let automaton: Automaton | undefined;
  let simulation: Simulation | undefined;
  const simulate: Matcher = (text) => {
    simulation ??= new Simulation(expression);
    return simulation.matches(text);
  };
  const otherWay = canSimulate(expression) ? simulate : undefined;
  const scan: Matcher = (text) => {
    automaton ??= new Automaton(expression);
    return hasLength(text, minLength, maxLength) && automaton.matches(text, otherWay);
  };
  if (upper !== lower) return (text, budget) => scan(text) && backtrack(syntax, text, budget);

  const limit = source.length > LONGEST_NATIVE_SOURCE ? -1 : nativeLimit(upper);
  if (limit < 0) return scan;
  const native = new RegExp(syntax.raw, "u");
  return (text) => {
    if (text.length > limit) return scan(text);
    try {
      return native.test(text);
    } catch {
      // The engine's backtracking stack is finite, and a long text can fill it even with no wrong turn.
      return scan(text);
    }
  };
});

/** In code points, which are counted only where the number of UTF-16 units leaves it open. */
export function hasLength(text: string, min: number, max: number): boolean {
  if (text.length >= 2 * min && text.length <= max) return true;
  const length = codePointLength(text);
  return length >= min && length <= max;
}

export function matchesPattern(source: string, text: string): boolean {
  return patternMatcher(source)(text);
}
