import type { JsonValue } from "../../json/value.js";
import type { Issue } from "../../validate/issue.js";
import type { Action } from "../approval/action.js";
import type { Approval } from "../approval/approval.js";
import type { FailedAttempt } from "../feedback.js";
import type { Task, TaskResult } from "./documents.js";

export interface ToolCall {
  readonly tool: string;
  readonly arguments: JsonValue;
}

/** A finished piece of work that has had no effect yet. With `repeated` or `omitted`, it always waits for a person. */
export interface Draft<Given = Task, Output = JsonValue> {
  readonly task: Given;
  readonly output: Output;
  readonly calls: readonly ToolCall[];
  /** Calls that the worker asked for more than once. Each is in `calls` once. */
  readonly repeated?: readonly ToolCall[];
  /** Calls that a refused attempt asked for, and that its repair left out. */
  readonly omitted?: readonly ToolCall[];
}

/**
 * A side effect that was started. It is `running` in another run, `failed` if the tool threw or a person found that it
 * did not happen, and `unknown` if its run ended first.
 */
export interface Effect extends ToolCall {
  readonly state: "running" | "done" | "failed" | "unknown";
  /** What the tool returned. The record keeps it only if it is JSON. */
  readonly value?: unknown;
  readonly settledBy?: string;
}

/** One start of a call that may or may not have acted. It is plain JSON, to be shown to a person and given to `settle`. */
export interface UnsettledCall extends ToolCall {
  readonly executionId: string;
  readonly index: number;
  readonly attempt: number;
  readonly idempotencyKey: string;
}

export interface TaskOutcome<Output = JsonValue> {
  /** The document to pass on. Unless the task succeeded, its `output` is null. */
  result: TaskResult<Output>;
  /** Why the runner stopped the task. */
  issues: readonly Issue[];
  /** What a worker, a tool, a check or the store threw. */
  cause?: unknown;
  /** Each result that was refused. */
  attempts: FailedAttempt[];
  /**
   * Output that was held back, and the side effects asked for with it that never started. With `workerCode`, the worker
   * itself reported a failure, and its output has not been validated.
   */
  review?: { output: JsonValue; proposals: Action[]; workerCode?: string | null };
  /** Side effects that an attempt asked for, and that lapsed with it because it did not succeed. */
  discarded?: readonly ToolCall[];
  /** Present once the task is in the store. `resume` and the store's `find` take it. */
  executionId?: string;
  /** Present where an approval would let the task go on: approve this action, then hand it to `resume`. */
  approvalRequest?: Action<Draft>;
  /** The approval under which the task ran. */
  approval?: Approval;
  /** Everything that this task has started, in this run or an earlier one. */
  effects: Effect[];
  /** Present where a person must say what became of a call before the task can go on. */
  unsettled?: UnsettledCall;
}
