import { type Inference, inferUpgrade, proveUpgrade } from "../../../src/compat/index.js";
import { withFirstAnswers } from "../../../src/compat/upgrade/infer/inference.js";
import { stepOf } from "../../../src/compat/upgrade/step.js";
import { Upgrade } from "../../../src/compat/upgrade/upgrade.js";
import { readPairs } from "../corpus.js";
import { ANNOTATE, refuteUpgrade } from "../refute-upgrade.js";

const TARGET = 0.9;

/**
 * The real backward breaks, each with the first answer to every question. One needs a function where that is not
 * proved, where it refuses every document, or where all values of a field are of a type that no operation converts.
 */
export default async function (shared: string): Promise<boolean> {
  const tally = { all: 0, noAnswer: 0, answers: 0, aFunction: 0, refusing: 0, losing: 0, reserving: 0, wrong: 0 };
  for (const set of ["iglu", "mcp", "schemastore"] as const) {
    for (const { id, old, new: next } of readPairs(shared, set).filter(({ backward }) => backward === false)) {
      const started = performance.now();
      const inference = inferUpgrade(old, next, ANNOTATE);
      const operations = withFirstAnswers(inference);
      const proof = proveUpgrade(old, operations, next, ANNOTATE);
      const milliseconds = performance.now() - started;
      const lack = proof.verdict === "proved" ? needOfFunction(old, inference, next) : (proof.message ?? proof.reason);
      const fault = proof.verdict === "proved" ? await refuteUpgrade(old, operations, next) : undefined;
      tally.all++;
      tally[lack ? "aFunction" : inference.questions.length > 0 ? "answers" : "noAnswer"]++;
      if (!lack && inference.questions.some(endsInRefusal)) tally.refusing++;
      if (!lack && inference.questions.some(({ answers }) => answers[0].outcome === "loses")) tally.losing++;
      if (inference.questions.length === 0 && JSON.stringify(operations).includes('"op":"reserve"')) tally.reserving++;
      if (fault) tally.wrong++;
      if (fault) console.log(`  wrong  ${id}: ${fault.slice(0, 400)}`);
      if (process.argv.includes("--list") && (lack || milliseconds > 1500)) {
        console.log(
          `  ${id}, ${inference.questions.length} questions, ${milliseconds.toFixed(0)} ms: ${lack?.slice(0, 200)}`,
        );
      }
    }
  }
  const share = (count: number): string => `${count} (${((100 * count) / tally.all).toFixed(1)}%)`;
  const passed = tally.wrong === 0 && 1 - tally.aFunction / tally.all >= TARGET;
  console.log(
    `Upgraders for ${tally.all} real breaks: ${share(tally.noAnswer)} need no answer (${tally.reserving} of them reserve a name that was undeclared), ${share(tally.answers)} only answers,`,
    `${share(tally.aFunction)} a function; ${share(tally.refusing)} end in refusing data that the old schema allows, and ${share(tally.losing)} in dropping or merging some;`,
    `${tally.wrong} wrong proofs${passed ? "" : "  FAILED"}`,
  );
  return passed;
}

const endsInRefusal = ({ answers }): boolean => answers[0].outcome === "refuses";

function needOfFunction(old: unknown, inference: Inference, next: unknown): string | undefined {
  const step = stepOf(old, next, ANNOTATE);
  const { solver, carried } = new Upgrade(step, withFirstAnswers(inference));
  if (solver.solve([step.old, carried]).status !== "found") return "every document is refused";
  for (const [index, question] of inference.questions.entries()) {
    if (question.kind !== "type" || !endsInRefusal(question)) continue;
    // Does any value at the place get past the refusal?
    const refusals = question.answers[0].operations;
    const blanket = JSON.parse(JSON.stringify(refusals), (key, value) => (key === "unless" ? undefined : value));
    const earlier = withFirstAnswers({ ...inference, questions: inference.questions.slice(0, index + 1) });
    const [narrow, wide] = [new Upgrade(step, earlier), new Upgrade(step, [...earlier, ...blanket])];
    if (narrow.counterexample(narrow.carried, wide.carried).status === "empty")
      return `every value at ${question.path} is refused`;
  }
  return undefined;
}
