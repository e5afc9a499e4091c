import type { JsonValue } from "../../json/value.js";
import type { Issue } from "../../validate/issue.js";
import type { Action } from "../approval/action.js";
import type { Approval } from "../approval/approval.js";
import type { FailedAttempt } from "../feedback.js";
import type { Task, TaskResult } from "./documents.js";

/** Each way in which the runner stops, and the status that it gives. */
export const STATUS_BY_FAILURE = {
  INVALID_INPUT: "failed",
  TOOL_ERROR: "needs_review",
  TIMEOUT: "needs_review",
  CANCELLED: "needs_review",
  WORKER_ERROR: "failed",
  RESULT_SHAPE_INVALID: "failed",
  OUTPUT_SCHEMA_INVALID: "needs_review",
  ACCEPTANCE_CHECK_FAILED: "needs_review",
  APPROVAL_REQUIRED: "needs_review",
} as const;

export type FailureCode = keyof typeof STATUS_BY_FAILURE;

export interface ToolCall {
  readonly tool: string;
  readonly arguments: JsonValue;
}

/** A finished piece of work that has had no effect yet. */
export interface Draft {
  readonly task: Task;
  readonly output: JsonValue;
  readonly calls: readonly ToolCall[];
}

/** A side effect that was started. It is `unknown` if the run ended first: the tool may or may not have acted. */
export interface Effect extends ToolCall {
  state: "done" | "failed" | "unknown";
  value?: unknown;
}

export interface TaskOutcome {
  /** The document to pass on. Where the runner stopped the task, its `output` is null. */
  result: TaskResult;
  /** Why the runner stopped the task. */
  issues: readonly Issue[];
  /** What a worker, a tool, `mayAccess` or the approval store threw, if that stopped the task. */
  cause?: unknown;
  /** Each result that was refused. */
  attempts: FailedAttempt[];
  /** Output that fits the schema but was held back, and the side effects asked for with it that never started. */
  review?: { output: JsonValue; proposals: Action[] };
  /** Side effects that an attempt asked for, and that lapsed with it because it did not succeed. */
  discarded?: readonly ToolCall[];
  /** Present where an approval would let the task finish: approve this action, then hand it to `resume`. */
  approvalRequest?: Action<Draft>;
  /** The approval that was used. */
  approval?: Approval;
  effects: Effect[];
}
