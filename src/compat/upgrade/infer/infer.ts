import { Undecided } from "../preimage/workshop.js";
import { type Step, stepOf, type UpgradeOptions } from "../step.js";
import { type Inference, withFirstAnswers } from "./inference.js";
import { pairOf } from "./planner.js";
import { remainingQuestions, withoutLosses, witnessed } from "./questions.js";
import { Walk } from "./walk.js";

/**
 * The operations that two schemas settle, and a question for all that they do not. With no questions, the operations
 * are the whole upgrader. Throws a `SchemaError` for a schema that cannot be read.
 */
export function inferUpgrade(oldSchema: unknown, newSchema: unknown, options: UpgradeOptions = {}): Inference {
  return inferStep(stepOf(oldSchema, newSchema, options));
}

/** As `inferUpgrade`, for compiled schemas. */
export function inferStep(step: Step): Inference {
  const { operations, questions } = fromAlignment(step);
  return { operations, questions: [...questions, ...remainingQuestions(step, withFirstAnswers({ operations, questions }))] };
}

function fromAlignment(step: Step): Inference {
  const plan = new Walk(step).planValue(pairOf([step.old], [step.next]));
  try {
    const certain = withoutLosses(step, plan.operations);
    const asked = witnessed(step, withFirstAnswers(certain), plan.questions);
    return { operations: certain.operations, questions: [...certain.questions, ...asked] };
  } catch (error) {
    // What cannot be checked is not stated.
    if (error instanceof Undecided) return { operations: [], questions: [] };
    throw error;
  }
}
