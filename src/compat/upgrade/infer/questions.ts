import type { JsonValue } from "../../../json/value.js";
import { allOperations, type Operation } from "../../../operations/operation.js";
import { wayToMisfit } from "../misfit.js";
import { isRefusing, passing } from "../preimage/effect.js";
import { isUndecided } from "../preimage/workshop.js";
import type { Step } from "../step.js";
import { Upgrade } from "../upgrade.js";
import { type Question, withFirstAnswers } from "./inference.js";
import type { Draft } from "./plan.js";
import { remedyFor } from "./remedies.js";
import { siteOf } from "./site.js";

/** More than anybody would answer. The last question then stands for all the rest. */
const MOST_QUESTIONS = 100;

const THE_REST: Question = {
  kind: "narrowed",
  path: "",
  message: "The new version may reject other results too.",
  answers: [
    {
      label: "Refuse whatever it rejects",
      outcome: "refuses",
      operations: [
        { op: "refuse", path: "", unless: { $ref: "new#" }, reason: "The next version does not allow this." },
      ],
    },
  ],
};

/** The drafts that some document raises, each with one. */
export function witnessed(step: Step, operations: readonly Operation[], drafts: readonly Draft[]): Question[] {
  if (drafts.length === 0) return [];
  const probes = drafts.map(({ probe }) => allOperations(probe).at(-1));
  const upgrade = new Upgrade(step, [...operations, ...drafts.flatMap(({ probe }) => probe)]);
  const guards = upgrade.effect.hazards.filter(isRefusing);
  const carried = guards.filter(({ operation }) => !probes.includes(operation)).map((each) => passing(each).may);
  return drafts.flatMap(({ probe: _, ...question }, index): Question[] => {
    const guard = guards.find(({ operation }) => operation === probes[index]);
    const solution = upgrade.solver.solve([step.old, ...carried], guard ? [passing(guard).must] : []);
    return solution.status === "empty"
      ? []
      : [{ ...question, ...(solution.status === "found" && { witness: solution.value }) }];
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
  return [...questions, structuredClone(THE_REST)];
}

function questionAbout(witness: JsonValue, upgrade: Upgrade): Question | undefined {
  const { step, solver } = upgrade;
  const run = upgrade.run(witness);
  if (!("result" in run) || solver.accepts(step.next, run.result)) return undefined;
  const site = siteOf(wayToMisfit(step.next, run.result, solver), step.next);
  const remedy = remedyFor(site, upgrade);
  const lead = site.cases.length > 0 ? `Where ${site.cases.join(" and ")}: ` : "";
  return { ...remedy, message: lead + remedy.message, witness };
}
