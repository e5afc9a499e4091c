// What the runner writes down. A task's draft is recorded once and never changes. Each of its calls then has a row of
// its own, and a call starts only in the process that moved that row to `running`, after all earlier ones are done.
import type { JsonValue } from "../../json/value.js";
import { type Action, sha256 } from "../approval/action.js";
import type { Approval } from "../approval/approval.js";
import type { CheckResult, Task } from "../protocol/documents.js";
import type { Draft, Effect, ToolCall } from "../protocol/outcome.js";

export interface ExecutionRecord {
  readonly format: 1;
  /** Only `open` tasks are listed. A `rejected` one opens again if a later decision approves it. */
  readonly state: "open" | "done" | "rejected" | "proposed";
  readonly createdAt: string;
  readonly request: Action<Draft>;
  readonly digest: string;
  /** Once true it stays so, whatever becomes of the contract. */
  readonly needsApproval: boolean;
  readonly approverRole?: string | undefined;
  readonly checks: readonly CheckResult[];
  readonly approval?: Approval | undefined;
}

export interface CallRecord {
  /** A `ready` call was claimed, and given back before it had ever started. */
  readonly state: "ready" | "running" | "done" | "failed";
  /** How many times it has been started. */
  readonly attempt: number;
  /** For a running call, the deadline of its run. After that its process may be dead. */
  readonly until?: number;
  /** For a failed call, that the tool or a person has said that nothing happened. */
  readonly noEffect?: true;
  readonly value?: JsonValue;
  readonly approval?: Approval | undefined;
  readonly settledBy?: string | undefined;
}

export const EXECUTION_ID = /^[0-9a-f]{48}$/;

/** The ids of one tenant's tasks start alike, so that they can be listed together. */
export function tenantPrefix(tenantId: string): string {
  return sha256(tenantId).slice(0, 16);
}

export function executionIdOf({ tenantId, runId, taskId }: Task<unknown>): string {
  return tenantPrefix(tenantId) + sha256(JSON.stringify([tenantId, runId, taskId])).slice(0, 32);
}

export function isRunning({ state, until = 0 }: CallRecord, time: number): boolean {
  return state === "running" && !(time >= until);
}

/** Whether the call has started, is no longer under way, and may or may not have acted. */
export function isInDoubt(record: CallRecord, time: number): boolean {
  return record.state === "running" ? !isRunning(record, time) : record.state === "failed" && !record.noEffect;
}

export function effectOf(call: ToolCall, record: CallRecord, time: number): Effect | undefined {
  const { state, value, settledBy } = record;
  if (state === "ready") return undefined;
  return {
    ...call,
    state: state === "running" && !isRunning(record, time) ? "unknown" : state,
    ...(value !== undefined && { value }),
    ...(settledBy !== undefined && { settledBy }),
  };
}

/**
 * A key for each call, from its tool and the number of earlier calls to that tool. The arguments play no part, so that
 * a provider still knows the second payment if the record is lost and the model words the call differently.
 */
export function idempotencyKeys(executionId: string, calls: readonly ToolCall[]): string[] {
  const counts = new Map<string, number>();
  return calls.map(({ tool }) => {
    counts.set(tool, (counts.get(tool) ?? 0) + 1);
    return idempotencyKeyOf(executionId, tool, counts.get(tool) as number);
  });
}

export function idempotencyKeyOf(executionId: string, tool: string, which: JsonValue): string {
  return sha256(JSON.stringify([executionId, tool, which])).slice(0, 32);
}
