import type { JsonValue } from "../../../json/value.js";
import type { Operation } from "../../../operations/operation.js";
import { isRefusing, passing } from "../preimage/effect.js";
import { isUndecided } from "../preimage/workshop.js";
import type { Step } from "../step.js";
import { Upgrade } from "../upgrade.js";
import { culpritOf } from "./culprit.js";
import { type Question, refusing, withFirstAnswers } from "./inference.js";
import { type Draft, finished, probeOf } from "./plan.js";
import { remedyFor } from "./remedies.js";

/** More than anybody would answer. The last question then stands for all the rest. */
const MOST_QUESTIONS = 100;

/** The drafts that some document raises, each with one. */
export function witnessed(step: Step, operations: readonly Operation[], drafts: readonly Draft[]): Question[] {
  if (drafts.length === 0) return [];
  const probes = drafts.map(probeOf);
  const { effect, solver } = new Upgrade(step, [...operations, ...probes.flat()]);
  const refusals = effect.hazards.filter(isRefusing);
  // Each probe is one refusal, and they come last.
  const raising = refusals.splice(-drafts.length).map((each) => passing(each).must);
  const carried = refusals.map((each) => passing(each).may);
  return drafts.flatMap((draft, index) => {
    const solution = solver.solve([step.old, ...carried], raising.slice(index, index + 1));
    if (solution.status === "empty") return [];
    return { ...finished(draft), ...(solution.status === "found" && { witness: solution.value }) };
  });
}

/** What still stands between the operations and a proof that each result fits, one misfit at a time. */
export function remainingQuestions(step: Step, operations: readonly Operation[]): Question[] {
  const questions: Question[] = [];
  const tried = new Set<string>();
  try {
    while (questions.length < MOST_QUESTIONS) {
      const upgrade = new Upgrade(step, withFirstAnswers({ operations: [...operations], questions }));
      const solution = upgrade.counterexample(upgrade.carried, upgrade.fitting.must);
      if (solution.status === "empty") return questions;
      const question = solution.status === "found" ? questionAbout(solution.value, upgrade) : undefined;
      // An answer that was given and did not help gives way to the next.
      const answers = question?.answers.filter((answer) => !tried.has(JSON.stringify(answer.operations))) ?? [];
      if (!question || answers.length === 0) break;
      tried.add(JSON.stringify(answers[0]?.operations));
      questions.push({ ...question, answers });
    }
  } catch (error) {
    if (!isUndecided(error)) throw error;
  }
  const answers = [refusing("Refuse whatever it rejects", "The next version does not allow this.", { $ref: "new#" })];
  return [
    ...questions,
    { kind: "narrowed", path: "", message: "The new version may reject other results too.", answers },
  ];
}

function questionAbout(witness: JsonValue, upgrade: Upgrade): Question | undefined {
  const way = upgrade.misfitOf(witness)?.way;
  if (way === undefined) return undefined;
  const culprit = culpritOf(way, upgrade);
  return { ...culprit.place(remedyFor(culprit, upgrade)), witness };
}
