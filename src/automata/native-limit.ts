import { isDeterministic } from "./determinism.js";
import { type Expression, isAnchored, partsOf } from "./expression.js";

/** What backtracking may cost at worst: a fixed sum, and so much for each character. */
const FREE_STEPS = 2000;
const STEPS_PER_CHAR = 256;
/** No string is longer. */
const LONGEST_TEXT = 2 ** 30;

/** The length of text up to which the engine's own backtracking search is sure to be quick; -1 if there is none. */
export function nativeLimit(expression: Expression): number {
  const anchored = isAnchored(expression);
  // Against the specification, V8 also tries a match between the halves of a surrogate pair, where a lookaround can hold.
  if (!anchored && partsOf(expression).some((part) => "negated" in part)) return -1;
  if (anchored && isDeterministic(expression)) return LONGEST_TEXT;
  let limit = -1;
  for (let length = 8; length <= LONGEST_TEXT; length *= 2) {
    const steps = worstCase(expression, length).steps * (anchored ? 1 : length + 1);
    if (!(steps <= FREE_STEPS + STEPS_PER_CHAR * length)) break;
    limit = length;
  }
  return limit;
}

/** Bounds on the ways in which an expression matches at one place, and on the steps that trying them all takes. */
function worstCase(expression: Expression, length: number): { ways: number; steps: number } {
  switch (expression.kind) {
    case "sequence":
    case "choice": {
      const isSequence = expression.kind === "sequence";
      let ways = isSequence ? 1 : 0;
      let steps = 1;
      for (const item of expression.items) {
        const cost = worstCase(item, length);
        steps += isSequence ? ways * cost.steps : cost.steps;
        ways = isSequence ? ways * cost.ways : ways + cost.ways;
      }
      return { ways, steps };
    }
    case "repeat": {
      const { body, min, max } = expression;
      const cost = worstCase(body, length);
      const rounds = Math.min(max, body.shortest === 0 ? min + length : Math.ceil(length / body.shortest) + 1);
      const ways = (Math.max(rounds - min, 0) + 1) * cost.ways ** rounds;
      return { ways, steps: rounds * cost.ways ** (rounds - 1) * cost.steps };
    }
    case "ahead":
      return { ways: 1, steps: worstCase(expression.body, length).steps };
    case "behind": {
      // It runs from right to left, so any of its steps may be taken once for each way.
      const cost = worstCase(expression.body, length);
      return { ways: 1, steps: cost.ways * cost.steps };
    }
    default:
      return { ways: 1, steps: 1 };
  }
}
