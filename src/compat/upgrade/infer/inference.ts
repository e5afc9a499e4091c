import type { JsonValue } from "../../../json/value.js";
import type { Condition, Operation } from "../../../operations/operation.js";

export interface Answer {
  /** A short sentence to choose by. */
  label: string;
  /** What it does with the data that the question is about. */
  outcome: "keeps" | "loses" | "refuses";
  /** They go after the inferred operations and the answers to earlier questions. A `reason` in them is a draft. */
  operations: Operation[];
}

export interface Question {
  /**
   * `removed`: a field is gone, and may have become another. `missing`: a new required field needs a value.
   * `value`: an enum value is gone. `type`: a type is. `narrowed`: the new schema rejects some other values.
   * `unit`: a unit changed by no known factor. `loss`: the operation that suggests itself loses or refuses data.
   */
  kind: "removed" | "missing" | "value" | "type" | "narrowed" | "unit" | "loss";
  /** With `*` for any item or key, into the document as the operations before the answer leave it. */
  path: string;
  message: string;
  /** A valid old document that raises the question. Absent only where the solver gave up. */
  witness?: JsonValue;
  /** At least one. Later questions are those that remain after the first answer to each earlier one. */
  answers: Answer[];
  /** For `missing`, `value` and `unit`: the operations for a value, or a factor, that no answer lists. */
  answerWith?: (value: JsonValue) => Operation[];
}

export interface Inference {
  /** What the schemas settle. None of them loses or refuses anything that the old schema declares. */
  operations: Operation[];
  questions: Question[];
}

/** The operations, followed by the first answer to each question. */
export function withFirstAnswers({ operations, questions }: Inference): Operation[] {
  return [...operations, ...questions.flatMap(({ answers }) => answers[0]?.operations ?? [])];
}

/** The answer that refuses the value in question, unless it meets a condition. */
export function refusing(label: string, reason: string, unless: Condition): Answer {
  return { label, outcome: "refuses", operations: [{ op: "refuse", path: "", unless, reason }] };
}

/** The answers for a field that has no place in the new version. `tidying` follows its removal. */
export function waysOut(path: string, tidying: readonly Operation[] = []): Answer[] {
  const reason = "The next version has no place for it.";
  const removal: Operation[] = [{ op: "remove", path, reason }, ...tidying.map((each) => ({ ...each, reason }))];
  return [
    { label: "Drop it", outcome: "loses", operations: removal },
    { label: "Refuse documents that have it", outcome: "refuses", operations: [{ op: "refuse", path, reason }] },
  ];
}
