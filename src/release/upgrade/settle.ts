import type { Answer, Inference, Question } from "../../compat/upgrade/infer/inference.js";
import { withLossesAsked } from "../../compat/upgrade/infer/losses.js";
import { remainingQuestions } from "../../compat/upgrade/infer/questions.js";
import { isUndecided } from "../../compat/upgrade/preimage/workshop.js";
import type { Step } from "../../compat/upgrade/step.js";
import { allOperations, type Operation } from "../../operations/operation.js";

/** Operations, and the questions that nobody has answered. */
export type Upgrader = Inference;

/** Puts a question to the author. With no answer, it and those after it stay open. */
export type Ask = (question: Question, step: string) => Promise<Answer | undefined>;

/** The kinds of question that come from the two schemas, and not from what the answers so far leave unfit. */
const STANDING: readonly Question["kind"][] = ["removed", "unit", "loss"];

/** Replaces questions by their answers, for as long as the author gives some. */
export async function settle(
  step: Step,
  { operations, questions }: Upgrader,
  ask: (question: Question) => Promise<Answer | undefined>,
): Promise<Upgrader> {
  for (let [question] = questions; question !== undefined; [question] = questions) {
    const answers = question.answers.filter(isFree(new Set(targetsOf(operations))));
    const answer = await ask({ ...question, answers });
    if (answer === undefined) break;
    operations = [...operations, ...answer.operations];
    questions = questions.slice(1);
    const isFirst = answer.label === question.answers[0]?.label;
    if (!isFirst) ({ operations, questions } = askedAnew(step, { operations, questions }));
  }
  return { operations, questions };
}

/** Later questions took the first answer to each earlier one for granted. */
function askedAnew(step: Step, { operations, questions }: Upgrader): Upgrader {
  const taken = new Set(targetsOf(operations));
  const planned = new Set(taken);
  const standing = questions
    .filter(({ kind }) => STANDING.includes(kind))
    .map((question) => {
      const free = question.answers.filter(isFree(taken));
      const first = free.find(isFree(planned));
      for (const place of targetsOf(first?.operations ?? [])) planned.add(place);
      return { ...question, answers: free.toSorted((a, b) => Number(b === first) - Number(a === first)) };
    })
    .filter(({ answers }) => answers.length > 0);
  const assumed = [...operations, ...standing.flatMap(({ answers }) => answers[0]?.operations ?? [])];
  const inference = { operations, questions: [...standing, ...remainingQuestions(step, assumed)] };
  try {
    return withLossesAsked(step, inference);
  } catch (error) {
    if (isUndecided(error)) return inference;
    throw error;
  }
}

const isFree = (taken: ReadonlySet<string>) => (answer: Answer) =>
  !targetsOf(answer.operations).some((place) => taken.has(place));

/** Stands for the places that these operations move something to, each with the case that it lies in. */
function targetsOf(operations: readonly Operation[]): string[] {
  return operations.flatMap((operation) => {
    if (operation.op === "move") return operation.to;
    if (!("operations" in operation)) return [];
    const { operations: inner, ...frame } = operation;
    return targetsOf(inner).map((place) => JSON.stringify(frame) + place);
  });
}

/** The same answer, with the author's reason in place of each drafted one. */
export function withReason(answer: Answer, reason: string): Answer {
  const operations = structuredClone(answer.operations);
  for (const operation of allOperations(operations)) if (operation.reason !== undefined) operation.reason = reason;
  return { ...answer, operations };
}

/** A question that no operation is offered for. Its one answer, `label`, leaves the value alone. */
export function doubtAt(path: string, message: string, label: string): Question {
  return { kind: "unit", path, message, answers: [{ label, outcome: "keeps", operations: [] }] };
}
