import { createHash } from "node:crypto";
import { InputError } from "../../json/input-error.js";
import type { JsonValue } from "../../json/value.js";
import { canonicalJson } from "./canonical.js";

/** Everything that an approval is bound to. */
export interface Action<Arguments = JsonValue> {
  readonly artifactType: string;
  readonly schemaVersion: string;
  readonly tool: string;
  readonly arguments: Arguments;
  readonly tenantId: string;
  readonly policyVersion: string;
  /** These two bind a proposal to its task. Such an action is executed once, however often it is approved. */
  readonly taskId?: string;
  readonly runId?: string;
  /** The role that the approver must hold. */
  readonly approverRole?: string;
}

/** The strings that every action has. */
export const ACTION_NAMES = ["artifactType", "schemaVersion", "tool", "tenantId", "policyVersion"] as const;
const OPTIONAL_NAMES = ["taskId", "runId", "approverRole"];

/** The lower-case hex SHA-256 of an action's canonical form. */
export function approvalDigest(action: Action<unknown>): string {
  return sealAction(action).digest;
}

/** An action's digest, and a copy that holds nothing which the digest does not cover: not key order, not `-0`. */
export function sealAction<Arguments>(action: Action<Arguments>): { digest: string; open(): Action<Arguments> } {
  const fields: Record<string, unknown> = { ...action };
  const names = [...ACTION_NAMES, ...OPTIONAL_NAMES.filter((name) => name in fields)];
  for (const name of names) {
    if (typeof fields[name] !== "string" || fields[name] === "") {
      throw new InputError(`An action needs "${name}", a string that is not empty`);
    }
  }
  if (fields.arguments === undefined) throw new InputError('An action needs "arguments"');
  const extra = Object.keys(fields).find((key) => key !== "arguments" && !names.includes(key));
  if (extra !== undefined) {
    throw new InputError(`An action has no field ${JSON.stringify(extra)}; put it in "arguments" to have it approved`);
  }
  const text = canonicalJson(fields);
  return { digest: sha256(text), open: () => JSON.parse(text) };
}

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
