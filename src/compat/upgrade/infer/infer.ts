import { isUndecided } from "../preimage/workshop.js";
import { type Step, stepOf, type UpgradeOptions } from "../step.js";
import { type Inference, withFirstAnswers } from "./inference.js";
import { withLossesAsked } from "./losses.js";
import { draftsIn, operationsIn } from "./plan.js";
import { pairOf } from "./planner.js";
import { remainingQuestions, witnessed } from "./questions.js";
import { Walk } from "./walk.js";

/**
 * The operations that two schemas settle, and a question for all that they do not. `proveUpgrade` has the last word on
 * the result. Throws a `SchemaError` for a schema that cannot be read.
 */
export function inferUpgrade(oldSchema: unknown, newSchema: unknown, options: UpgradeOptions = {}): Inference {
  return inferStep(stepOf(oldSchema, newSchema, options));
}

/** As `inferUpgrade`, for compiled schemas. */
export function inferStep(step: Step): Inference {
  try {
    const plan = new Walk(step).planValue(pairOf([step.old], [step.next]));
    const certain = withLossesAsked(step, { operations: operationsIn(plan), questions: [] });
    certain.questions.push(...witnessed(step, withFirstAnswers(certain), draftsIn(plan)));
    certain.questions.push(...remainingQuestions(step, withFirstAnswers(certain)));
    return certain.questions.length > 0 ? withLossesAsked(step, certain) : certain;
  } catch (error) {
    if (!isUndecided(error)) throw error;
    // What cannot be checked is not stated.
    return { operations: [], questions: remainingQuestions(step, []) };
  }
}
