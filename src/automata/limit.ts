// What patterns with back-references may spend: on one text, and on all the texts of an artifact.
import { InputError } from "../json/input-error.js";

const FREE_STEPS = 100_000;
const FREE_STEPS_PER_ARTIFACT = 2_000_000;
const STEPS_PER_CHAR = 30;
const MAX_STEPS = 20_000_000;
/** Each round of a repeated group keeps some memory, in case it has to be undone. */
export const MAX_ROUNDS = 100_000;

/** Whether a pattern matches a text is not known: it took too many steps, or it is opaque. */
export class PatternLimitError extends InputError {
  override name = "PatternLimitError";

  constructor(
    readonly pattern: string,
    cause = "has a back-reference, and takes too many steps on this text",
  ) {
    super(`The pattern ${JSON.stringify(pattern)} ${cause}.`);
  }
}

/** The steps of one artifact. Whoever reads artifacts sets both to zero before each. */
export interface PatternBudget {
  spent: number;
  earned: number;
}

/** The steps that matching `text` may take. Its characters add to the budget. */
export function backtrackingSteps(text: string, budget?: PatternBudget): number {
  const earned = STEPS_PER_CHAR * text.length;
  const steps = Math.min(FREE_STEPS + earned, MAX_STEPS);
  if (budget === undefined) return steps;
  budget.earned += earned;
  return Math.min(steps, Math.min(FREE_STEPS_PER_ARTIFACT + budget.earned, MAX_STEPS) - budget.spent);
}
