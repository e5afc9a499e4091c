import { detached, excerpt, pathExcerpt } from "../json/excerpt.js";
import type { ParseCode, ParseFailure } from "../json/parse.js";
import type { Issue } from "../validate/issue.js";

/** What was handed in is at fault. */
export type InputCode =
  | ParseCode
  | "missing_type"
  | "unknown_type"
  | "missing_version"
  | "malformed_version"
  | "unsupported_version"
  | "conflicting_version"
  | "missing_payload"
  | "invalid_payload"
  | "invalid_value"
  | "refused";

const CONTRACT_CODES = [
  "upgrader_threw",
  "invalid_upgrade",
  "no_downgrader",
  "downgrader_threw",
  "invalid_downgrade",
  "policy_missing",
] as const;

/** The program is at fault, and not what was handed in. */
export type ContractCode = (typeof CONTRACT_CODES)[number];

export type FailureCode = InputCode | ContractCode;

export interface Failure {
  readonly ok: false;
  readonly code: FailureCode;
  /** Whose fault it is: over HTTP, a 4xx or a 5xx. */
  readonly fault: "input" | "contract";
  /** At least one, and at most `maxIssues`. Once a payload is found, paths start at the payload. */
  readonly issues: readonly Issue[];
  /** These two are set as far as they are known. */
  readonly type?: string;
  readonly version?: string;
  /** For whoever runs the program: how the contract could accept this. It is not meant for the sender. */
  readonly advice?: string;
  /** What an upgrader or a downgrader threw. */
  readonly cause?: unknown;
}

export interface Normalized<Type extends string = string, Value = unknown, Name extends string = string> {
  readonly ok: true;
  readonly value: Value;
  readonly type: Type;
  /** The version that the artifact was written as. */
  readonly version: string;
  /** The registered version that read it. It differs from `version` only through `accepts`. */
  readonly readAs: Name;
}

export interface Emitted<Type extends string = string, Payload = unknown, Name extends string = string> {
  readonly ok: true;
  /** The whole artifact, in the contract's layout. */
  readonly value: unknown;
  readonly payload: Payload;
  readonly type: Type;
  readonly version: Name;
}

export type Details = Pick<Failure, "type" | "version" | "advice" | "cause">;

const LONGEST_MESSAGE = 2000;

export function failure(code: FailureCode, issues: readonly Issue[], details?: Details): Failure {
  const fault = (CONTRACT_CODES as readonly string[]).includes(code) ? "contract" : "input";
  // The usual details are spelt out, since a spread takes as long as explaining a small artifact.
  if (details?.version !== undefined && details.type !== undefined && !("advice" in details || "cause" in details)) {
    return { ok: false, code, fault, issues, type: details.type, version: details.version };
  }
  return { ok: false, code, fault, issues, ...details };
}

/** A failure with one issue, of the same code. The path and the message may hold any amount of the input. */
export function failureAt(code: FailureCode, path: string, message: string, details?: Details): Failure {
  return failure(
    code,
    [{ path: pathExcerpt(path), code, message: detached(excerpt(message, LONGEST_MESSAGE)) }],
    details,
  );
}

export function unparsed(fault: ParseFailure): Failure;
export function unparsed(fault: ParseFailure | undefined): Failure | undefined;
export function unparsed(fault: ParseFailure | undefined): Failure | undefined {
  return fault && failureAt(fault.code, fault.path, fault.message);
}
