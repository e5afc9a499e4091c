import { createInterface } from "node:readline";
import type { Answer, Question } from "../compat/upgrade/infer/inference.js";
import { excerpt } from "../json/excerpt.js";
import { parseJson } from "../json/parse.js";
import { allOperations } from "../operations/operation.js";
import { type Ask, withReason } from "../release/upgrade/settle.js";
import { printable } from "../report/printable.js";
import { print, stdoutPalette } from "./output.js";

/** Reads one line, or gives `undefined` once the author has stopped. */
export type Prompt = (label: string) => Promise<string | undefined>;

/** Runs `work` with a way to ask the author, if there is a terminal. After Ctrl-C or Ctrl-D, questions stay open. */
export async function onTerminal<Result>(work: (ask?: Ask) => Promise<Result>): Promise<Result> {
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.CI) return work();
  let hasStopped = false;
  const prompt: Prompt = (label) =>
    new Promise((resolve) => {
      const terminal = createInterface({ input: process.stdin, output: process.stdout });
      terminal.on("close", () => resolve(undefined));
      terminal.question(label, (line) => {
        resolve(line.trim());
        terminal.close();
      });
    }).then((line) => {
      hasStopped = line === undefined;
      return line as string | undefined;
    });
  return work(async (question, step) => {
    if (hasStopped) return undefined;
    const answer = await askAt(prompt, print, question, step);
    print(hasStopped ? "\n" : "");
    return answer;
  });
}

/** Runs `work` with the answers of these numbers, in order. From one that fits no answer on, questions stay open. */
export async function withAnswers<Result>(
  numbers: readonly number[],
  work: (ask: Ask) => Promise<Result>,
): Promise<Result> {
  const left = [...numbers];
  let hasStopped = false;
  const result = await work(async ({ path, answers }) => {
    const answer = hasStopped ? undefined : answers[(left[0] ?? 0) - 1];
    hasStopped = answer === undefined;
    if (answer)
      print(
        printable(`Answered ${path || "(root)"} with ${left.shift()}: ${answer.label}${CONSEQUENCES[answer.outcome]}`),
      );
    return answer;
  });
  const cause = hasStopped ? `the next question has no answer ${left[0]}` : "no question was left";
  if (left.length > 0) print(`Not used from --answer: ${left.join(",")}, since ${cause}.`);
  return result;
}

const CONSEQUENCES = { keeps: "", loses: " (loses data)", refuses: " (refuses some documents)" } as const;

export async function askAt(
  prompt: Prompt,
  show: (line: string) => void,
  question: Question,
  step: string,
): Promise<Answer | undefined> {
  const { path, message, witness, answers, answerWith } = question;
  const { bold, dim } = stdoutPalette();
  show(`${bold(printable(path || "(root)"))}  ${dim(printable(step))}`);
  show(`  ${printable(message)}`);
  if (witness !== undefined) show(`  ${dim("Example")}  ${printable(excerpt(JSON.stringify(witness), 400))}`);
  for (const [index, { label, outcome }] of answers.entries()) {
    show(`  ${bold(String(index + 1))}  ${printable(label)}${dim(CONSEQUENCES[outcome])}`);
  }
  if (answerWith) show(`  ${bold(String(answers.length + 1))}  Give another ${nounOf(question)}`);

  for (;;) {
    const choice = await prompt("Number, or Enter to answer in the file: ");
    if (!choice) return undefined;
    const index = /^\d+$/.test(choice) ? Number(choice) - 1 : -1;
    const answer = index === answers.length ? await ownAnswer(prompt, show, question) : answers[index];
    if (answer === undefined) continue;
    const draft = allOperations(answer.operations).find(({ reason }) => reason !== undefined)?.reason;
    if (answer.outcome === "keeps" || draft === undefined) return answer;
    const reason = await prompt(`Why? [${printable(draft)}] `);
    if (reason === undefined) return undefined;
    return reason === "" ? answer : withReason(answer, reason);
  }
}

const nounOf = ({ kind }: Question): string => (kind === "unit" ? "factor" : "value");

async function ownAnswer(
  prompt: Prompt,
  show: (line: string) => void,
  question: Question,
): Promise<Answer | undefined> {
  const { answerWith, kind } = question;
  const text = answerWith && (await prompt(`The ${nounOf(question)}, as JSON: `));
  if (!answerWith || !text) return undefined;
  const result = parseJson(text);
  const parsed = result.ok ? result.value : undefined;
  if (parsed !== undefined && (kind !== "unit" || (typeof parsed === "number" && parsed > 0))) {
    return { label: text, outcome: "keeps", operations: answerWith(parsed) };
  }
  show(
    kind === "unit"
      ? "  A factor is a number above 0."
      : '  That is no JSON value. Put a string in quotes, as "normal".',
  );
  return undefined;
}
