import { formatPointer } from "../../../json/pointer.js";
import type { Operation } from "../../../operations/operation.js";
import type { Path } from "../../../operations/path.js";
import type { Question } from "./inference.js";

/** A question before it has its witness. Its message does not name the place, which is not known in full yet. */
export interface Draft extends Omit<Question, "witness"> {
  /** Refuses just the documents that raise the question. */
  readonly probe: Operation[];
}

/** What is inferred for one value. Its paths start at that value. */
export interface Plan {
  readonly operations: readonly Operation[];
  readonly questions: readonly Draft[];
  /** The paths, as the operations leave them, that lead to the next use of a value further out. */
  readonly loops: readonly { readonly to: string; readonly path: string }[];
}

export const NO_PLAN: Plan = { operations: [], questions: [], loops: [] };

export const planOf = (operations: readonly Operation[], questions: readonly Draft[] = []): Plan => ({
  operations,
  questions,
  loops: [],
});

export function joined(...plans: readonly Plan[]): Plan {
  return {
    operations: plans.flatMap(({ operations }) => operations),
    questions: plans.flatMap(({ questions }) => questions),
    loops: plans.flatMap(({ loops }) => loops),
  };
}

export const probeOf = (path: string): Operation[] => [{ op: "refuse", path, reason: "It raises the question." }];

/** The plan, with each list of operations in it changed alike. An empty list stays empty. */
export function rewrapped(plan: Plan, wrap: (operations: readonly Operation[]) => Operation[]): Plan {
  const change = (operations: readonly Operation[]): Operation[] => (operations.length > 0 ? wrap(operations) : []);
  const questions = plan.questions.map(({ answers, probe, answerWith, ...draft }) => ({
    ...draft,
    probe: change(probe),
    answers: answers.map((answer) => ({ ...answer, operations: change(answer.operations) })),
    ...(answerWith && { answerWith: (value: Parameters<typeof answerWith>[0]) => change(answerWith(value)) }),
  }));
  return { operations: change(plan.operations), questions, loops: plan.loops };
}

/** The plan for a value, as a plan for the value that a path leads there from. */
export function below(path: Path, plan: Plan): Plan {
  const start = formatPointer(path);
  const { operations, questions } = rewrapped(plan, (list) => list.map((operation) => prefixed(start, operation)));
  return {
    operations,
    questions: questions.map((draft) => ({ ...draft, path: start + draft.path })),
    loops: plan.loops.map((loop) => ({ ...loop, path: start + loop.path })),
  };
}

function prefixed(start: string, operation: Operation): Operation {
  if (operation.op !== "move") return { ...operation, path: start + operation.path };
  const { from, to, keep } = operation;
  return { ...operation, from: start + from, to: start + to, ...(keep && { keep: keep.map((path) => start + path) }) };
}

/** Where an operation takes its value from, and where it leaves it. */
export function endsOfOperation(operation: Operation): [from: string, to: string] {
  return operation.op === "move" ? [operation.from, operation.to] : [operation.path, operation.path];
}

/** What an operation does, as texts that are the same in whichever `case` it stands. */
export function signaturesOf(operation: Operation): string[] {
  if (operation.op !== "case") return [JSON.stringify(operation)];
  return operation.operations.flatMap((inner) => signaturesOf(prefixed(operation.path, inner)));
}

/** The plan, less what others have seen to. Several subschemas may describe one value, and it must change once. */
export function besides(plan: Plan, ...others: readonly Plan[]): Plan {
  const done = new Set(others.flatMap(({ operations }) => operations.flatMap(signaturesOf)));
  const asked = new Set(others.flatMap(({ questions }) => questions.map(({ path }) => path)));
  const rest = (operations: readonly Operation[], start: string): Operation[] =>
    operations.flatMap((operation): Operation[] => {
      if (operation.op !== "case") return done.has(JSON.stringify(prefixed(start, operation))) ? [] : [operation];
      const inner = rest(operation.operations, start + operation.path);
      return inner.length > 0 ? [{ ...operation, operations: inner }] : [];
    });
  const questions = plan.questions.filter(({ path }) => !asked.has(path));
  return { operations: rest(plan.operations, ""), questions, loops: plan.loops };
}

export const isEmpty = ({ operations, questions }: Plan): boolean => operations.length + questions.length === 0;

/** The same for plans that do and ask the same. */
export const textOf = ({ operations, questions }: Plan): string =>
  JSON.stringify([operations, questions.map(({ path }) => path)]);
