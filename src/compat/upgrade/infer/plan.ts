import { formatPointer } from "../../../json/pointer.js";
import type { Case, Condition, Operation, Recurse } from "../../../operations/operation.js";
import type { Path } from "../../../operations/path.js";
import type { Question } from "./inference.js";

/** A question whose place in the document is not known in full yet. */
export interface Draft {
  readonly op: "ask";
  readonly path: string;
  /** As it was asked, about a value further in. Its message does not name the place. */
  readonly question: Question;
  /** The cases on the way there, in words. */
  readonly cases: readonly string[];
  /** Operations for that value, as operations for this one. */
  lift(operations: readonly Operation[]): Operation[];
}

/** A path, as the operations leave it, to the next use of a value further out. */
interface Loop {
  readonly op: "loop";
  readonly path: string;
  readonly to: string;
}

/** What is inferred for one value. Its paths start at that value. */
export type Plan = readonly (Operation | Draft | Loop)[];

export const operationsIn = (plan: Plan): Operation[] => plan.filter((each) => each.op !== "ask" && each.op !== "loop");
export const draftsIn = (plan: Plan): Draft[] => plan.filter((each) => each.op === "ask");
export const loopsIn = (plan: Plan): Loop[] => plan.filter((each) => each.op === "loop");

export const isEmpty = (plan: Plan): boolean => plan.every(({ op }) => op === "loop");

/** The same for plans that do and ask the same. */
export const textOf = (plan: Plan): string =>
  JSON.stringify([operationsIn(plan), draftsIn(plan).map(({ path }) => path)]);

export function ask(question: Question): Draft {
  return { op: "ask", path: question.path, question, cases: [], lift: (operations) => [...operations] };
}

export function finished({ path, question, cases, lift }: Draft): Question {
  const { message, answers, answerWith } = question;
  return {
    ...question,
    path,
    message: cases.length > 0 ? `Where ${cases.join(" and ")}: ${message}` : message,
    answers: answers.map((answer) => ({ ...answer, operations: lift(answer.operations) })),
    ...(answerWith && { answerWith: (value) => lift(answerWith(value)) }),
  };
}

/** The plan for a value, as a plan for the value that a path leads there from. */
export function below(path: Path, plan: Plan): Plan {
  const start = formatPointer(path);
  return plan.map((each) => {
    if (each.op !== "ask") return prefixed(start, each);
    return { ...prefixed(start, each), lift: (list) => each.lift(list).map((inner) => prefixed(start, inner)) };
  });
}

function prefixed<Item extends Plan[number]>(start: string, item: Item): Item {
  if (item.op !== "move") return { ...item, path: start + item.path };
  const { from, to, keep } = item;
  return { ...item, from: start + from, to: start + to, ...(keep && { keep: keep.map((path) => start + path) }) };
}

/** The plan within a `case` or a `recurse`. `words` say which case that is. */
export function within(
  frame: Omit<Case, "operations"> | Omit<Recurse, "operations">,
  plan: Plan,
  ...words: string[]
): Plan {
  const wrap = (operations: Operation[]): Operation[] => (operations.length > 0 ? [{ ...frame, operations }] : []);
  const drafts = draftsIn(plan).map(
    (draft): Draft => ({ ...draft, cases: [...words, ...draft.cases], lift: (list) => wrap(draft.lift(list)) }),
  );
  return [...wrap(operationsIn(plan)), ...drafts, ...loopsIn(plan)];
}

export type Tag = NonNullable<Case["where"]>[string];

export const isTag = (value: unknown): value is Tag => typeof value !== "object" || value === null;

export function where(name: string, tag: Tag, plan: Plan): Plan {
  return within({ op: "case", path: "", where: { [name]: tag } }, plan, `"${name}" is ${JSON.stringify(tag)}`);
}

export const guarded = (when: Condition, plan: Plan): Plan => within({ op: "case", path: "", when }, plan);

/** The plan, less what another has seen to. Several subschemas may describe one value, and it must change once. */
export function besides(plan: Plan, other: Plan): Plan {
  const done = new Set(operationsIn(other).flatMap(signaturesOf));
  const asked = new Set(draftsIn(other).map(({ path }) => path));
  const rest = (operations: readonly Operation[], start: string): Operation[] =>
    operations.flatMap((operation): Operation[] => {
      if (operation.op !== "case") return done.has(JSON.stringify(prefixed(start, operation))) ? [] : [operation];
      const inner = rest(operation.operations, start + operation.path);
      return inner.length > 0 ? [{ ...operation, operations: inner }] : [];
    });
  return [...rest(operationsIn(plan), ""), ...draftsIn(plan).filter(({ path }) => !asked.has(path)), ...loopsIn(plan)];
}

/** What an operation does, as texts that are the same in whichever `case` it stands. */
function signaturesOf(operation: Operation): string[] {
  if (operation.op !== "case") return [JSON.stringify(operation)];
  return operation.operations.flatMap((inner) => signaturesOf(prefixed(operation.path, inner)));
}

/** Refuses just the documents that raise the question. */
export function probeOf({ question: { path }, lift }: Draft): Operation[] {
  return lift([{ op: "refuse", path, reason: "It raises the question." }]);
}
