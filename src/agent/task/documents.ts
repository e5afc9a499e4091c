import type { JsonValue } from "../../json/value.js";
import { PublishedSchema } from "../published.js";
import taskSchema from "../schemas/task.json" with { type: "json" };
import resultSchema from "../schemas/task-result.json" with { type: "json" };

/** One request for work under a task contract. */
export interface Task<Input = JsonValue> {
  readonly taskId: string;
  readonly runId: string;
  readonly tenantId: string;
  readonly taskType: string;
  readonly contractVersion: string;
  readonly input: Input;
  /** The tools that this task may use, out of the contract's `allowedTools`. All of them by default. */
  readonly tools?: readonly string[];
}

export interface CheckResult {
  readonly id: string;
  readonly passed: boolean;
  readonly severity?: "block" | "warn";
  readonly message?: string;
}

export interface TaskResult<Output = JsonValue> {
  readonly taskId: string;
  readonly runId: string;
  readonly contractVersion: string;
  readonly status: "succeeded" | "needs_review" | "failed";
  readonly output: Output | null;
  /** A `FailureCode`, or a worker's own code. */
  readonly failureCode: string | null;
  readonly checks: readonly CheckResult[];
}

/** The fields that tie a result to its task. */
export const TASK_IDS = ["taskId", "runId", "contractVersion"] as const;
export type TaskIds = Pick<Task, (typeof TASK_IDS)[number]>;

export const TASK = new PublishedSchema<Task>("task", taskSchema);
export const TASK_RESULT = new PublishedSchema<TaskResult>("task result", resultSchema);

/** The result that a worker returns when it has an output. */
export function successResult<Output>({ taskId, runId, contractVersion }: TaskIds, output: Output): TaskResult<Output> {
  return { taskId, runId, contractVersion, status: "succeeded", output, failureCode: null, checks: [] };
}
