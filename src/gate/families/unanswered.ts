import { InputError } from "../../json/input-error.js";
import type { JsonValue } from "../../json/value.js";
import type { UnansweredError } from "../../operations/check.js";
import { problem } from "../problems.js";
import type { Problem } from "../report.js";

/** A contract with a `todo` cannot be defined. Where that is why one failed to load, its questions are the findings. */
export function unansweredQuestions(error: unknown): Problem[] {
  const cause = error instanceof InputError ? (error.cause as UnansweredError | undefined) : undefined;
  // The contract may have thrown it from another copy of this package.
  if (cause?.name !== "UnansweredError") return [];
  const file = (error as Error).message.slice(0, -`: ${cause.message}`.length);
  return cause.questions.map(({ path, question, example, answers = [] }) => {
    const candidates = answers.map((label, index) => `(${index + 1}) ${label}`).join("; ");
    const fix = `Replace the "todo" with the operations of ${candidates ? `one answer: ${candidates}` : "your answer"}.`;
    const found = problem("upgrader-unanswered", "error", file, question, fix);
    return {
      ...found,
      path,
      ...(example !== undefined && { examples: [{ label: "Example", value: example as JsonValue }] }),
    };
  });
}
