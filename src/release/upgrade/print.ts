import type { Question } from "../../compat/upgrade/infer/inference.js";
import type { Operation } from "../../operations/operation.js";
import { escapeControls } from "../../workspace/text.js";
import type { Upgrader } from "./settle.js";

/** What is left of 120 columns within a version of a contract. */
const WIDTH = 114;

/** The `upgrade` member of a version, with a `todo` for each open question. */
export function upgradeMember({ operations, questions }: Upgrader): string {
  return lineOf("upgrade: ", [...operations, ...questions.map(todoFor)], "");
}

/** Operations as items of an `upgrade` that is there already. */
export function operationLines(operations: readonly Operation[]): string {
  return operations.map((operation) => `${lineOf("", operation, "  ").replace(/^ {2}/gm, "")},`).join("\n");
}

function todoFor({ path, message, witness, answers }: Question): object {
  const candidates = Object.fromEntries(answers.map(({ label, operations }) => [label, operations]));
  return { op: "todo", path, question: message, example: witness, answers: candidates };
}

/** Text from a schema reaches the code only through this, so it stays text. */
export function literal(value: unknown): string {
  const json = escapeControls(JSON.stringify(value));
  return typeof value === "string" && value.includes('"') && !/['\\]/.test(value)
    ? `'${json.slice(1, -1).replaceAll('\\"', '"')}'`
    : json;
}

function keyText(key: string): string {
  // In any other spelling, this key would set the prototype.
  if (key === "__proto__") return `[${literal(key)}]: `;
  return `${/^[a-z_$][\w$]*$/i.test(key) ? key : literal(key)}: `;
}

function partsOf(value: object): [lead: string, part: unknown][] {
  if (Array.isArray(value)) return value.map((item) => ["", item]);
  return Object.entries(value).flatMap(([key, member]) => (member === undefined ? [] : [[keyText(key), member]]));
}

export function inline(value: unknown): string {
  if (typeof value !== "object" || value === null) return literal(value);
  const parts = partsOf(value).map(([lead, part]) => lead + inline(part));
  if (Array.isArray(value)) return `[${parts.join(", ")}]`;
  return parts.length === 0 ? "{}" : `{ ${parts.join(", ")} }`;
}

/** A value after `lead`: on one line where it fits, but with each operation of several on a line of its own. */
function lineOf(lead: string, value: unknown, margin: string): string {
  const line = margin + lead + inline(value);
  if (typeof value !== "object" || value === null) return line;
  const isSequence = Array.isArray(value) && value.length > 1 && value.every((item) => item?.op !== undefined);
  if ((line.length < WIDTH && !isSequence) || partsOf(value).length === 0) return line;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const lines = partsOf(value).map(([key, part]) => `${lineOf(key, part, `${margin}  `)},\n`);
  return `${margin}${lead}${open}\n${lines.join("")}${margin}${close}`;
}
