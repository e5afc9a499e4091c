import { inspect } from "node:util";
import { codePointLength, type JsonValue } from "../../../json/value.js";
import type { Outcome, Reader } from "../reader.js";
import type { Failure } from "../result.js";

/** One artifact's passage through a reader. */
export interface Reading {
  reader: Reader;
  artifact: JsonValue;
  /** The copy of the artifact that the upgrader was handed. */
  handed: JsonValue;
  outcome: Outcome;
}

export interface Fault extends Omit<Failure, "version" | "artifact" | "path"> {
  /** The same for all artifacts that show one fault, so that shrinking does not slip to another. */
  identity: string;
  /** Absent where only trying can tell which part of the artifact matters. */
  path?: string;
}

export type Property = (reading: Reading) => Fault | undefined;

export const COPY_FIRST = "Copy before you change: { ...value }, toSorted().";

/** The parts of a failure that say who did the deed. */
export function blaming({ version: { name, upgrade } }: Reader, deed: string): Pick<Failure, "upgrader" | "message"> {
  if (upgrade) return { upgrader: name, message: `The upgrader of ${name} ${deed}` };
  return { message: `Version ${name}, which has no upgrader, ${deed}` };
}

export function describeThrown(thrown: unknown): string {
  return thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : inspect(thrown, { breakLength: Infinity });
}

export function describeFailure({ issues: [issue], cause }: Extract<Outcome, { ok: false }>): string {
  if (cause !== undefined) return describeThrown(cause);
  return issue?.path ? `at ${issue.path}: ${issue.message}` : `${issue?.message}`;
}

export function describeValue(value: JsonValue | undefined): string {
  if (value === undefined) return "no value";
  if (JSON.stringify(value).length <= 60) return JSON.stringify(value);
  if (typeof value === "string") return `a string of ${codePointLength(value)} characters`;
  return Array.isArray(value) ? `a list of ${value.length} item${value.length === 1 ? "" : "s"}` : "an object";
}
