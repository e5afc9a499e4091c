import { readFileSync } from "node:fs";
import type { Node } from "@babel/types";
import type { Answer, Question } from "../compat/upgrade/infer/inference.js";
import { allOperations, type Operation, type Todo } from "../operations/operation.js";
import { displayName } from "../workspace/files/disk.js";
import { nodesIn } from "../workspace/source/syntax.js";
import { keyOf, MigrationSource, propertyOf } from "./migration-source.js";
import { operationLines } from "./upgrade/print.js";
import type { Ask } from "./upgrade/settle.js";
import type { Writer } from "./writer.js";

/** Asks the questions that an earlier run left in a contract, and puts each answer in the place of its `todo`. */
export async function answerTodos(path: string, ask: Ask, writer: Writer): Promise<void> {
  const text = readFileSync(path, "utf8");
  if (!/\bop:\s*["']todo\b/.test(text)) return;
  const source = new MigrationSource(text);
  const todos = (source.definition ? nodesIn(source.definition) : [])
    .filter((node) => node.type === "ObjectExpression" && jsonIn(propertyOf(node, "op")?.value) === "todo")
    .sort((a, b) => (a.start as number) - (b.start as number));
  for (const node of todos) {
    const todo = jsonIn(node) as Todo | undefined;
    const answer = todo?.answers && (await ask(questionOf(todo), displayName(path)));
    if (answer === undefined) break;
    source.replaceItem(node, operationLines(answer.operations));
  }
  if (source.toString() !== text) writer.write(path, source.toString());
}

function questionOf({ path, question, example, answers = {} }: Todo): Question {
  const answerOf = ([label, operations]: [string, readonly Operation[]]): Answer => {
    const declared = allOperations(operations).filter(({ op, reason }) => reason !== undefined && op !== "add");
    const outcome = declared.some(({ op }) => op === "refuse") ? "refuses" : declared.length > 0 ? "loses" : "keeps";
    return { label, outcome, operations: [...operations] };
  };
  return {
    kind: "narrowed",
    path,
    message: question,
    ...(example !== undefined && { witness: example }),
    answers: Object.entries(answers).map(answerOf),
  };
}

/** The JSON that an expression spells out, or `undefined` where any part of it is computed. */
function jsonIn(node: Node | null | undefined): unknown {
  const whole = (parts: unknown[]): unknown[] | undefined => (parts.includes(undefined) ? undefined : parts);
  switch (node?.type) {
    case "StringLiteral":
    case "NumericLiteral":
    case "BooleanLiteral":
      return node.value;
    case "NullLiteral":
      return null;
    case "UnaryExpression":
      return node.operator === "-" && node.argument.type === "NumericLiteral" ? -node.argument.value : undefined;
    case "ArrayExpression":
      return whole(node.elements.map(jsonIn));
    case "ObjectProperty":
      return whole([keyOf(node) ?? jsonIn(node.key), jsonIn(node.value)]);
    case "ObjectExpression": {
      const entries = whole(node.properties.map(jsonIn));
      return entries && Object.fromEntries(entries as [string, unknown][]);
    }
    default:
      return undefined;
  }
}
