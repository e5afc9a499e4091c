import type { JsonValue } from "../../json/value.js";
import { PublishedSchema } from "../published.js";
import taskSchema from "../schemas/task.json" with { type: "json" };
import resultSchema from "../schemas/task-result.json" with { type: "json" };
import type { FailureCode } from "./codes.js";

/** One request for work under a task contract. */
export interface Task<Input = JsonValue, Type extends string = string> {
  readonly taskId: string;
  readonly runId: string;
  readonly tenantId: string;
  readonly taskType: Type;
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

/** What became of a task, in the runner's words. */
export type TaskResult<Output = JsonValue> = TaskIds & { readonly checks: readonly CheckResult[] } & (
    | { readonly status: "succeeded"; readonly output: Output; readonly failureCode: null }
    | { readonly status: "needs_review" | "failed"; readonly output: null; readonly failureCode: FailureCode }
  );

/** A result as any worker may write it. */
export interface WorkerResult<Output = JsonValue> extends TaskIds {
  readonly status: TaskResult["status"];
  readonly output: Output;
  readonly failureCode: string | null;
  readonly checks: readonly (CheckResult | string)[];
}

/** The fields that tie a result to its task. */
export const TASK_IDS = ["taskId", "runId", "contractVersion"] as const;
export type TaskIds = Pick<Task, (typeof TASK_IDS)[number]>;

export const TASK = new PublishedSchema<Task>("task", taskSchema);
export const TASK_RESULT = new PublishedSchema<WorkerResult>("task result", resultSchema);

/** The result that a worker returns when it has an output. */
export function successResult<Output>({ taskId, runId, contractVersion }: TaskIds, output: Output): TaskResult<Output> {
  return { taskId, runId, contractVersion, status: "succeeded", output, failureCode: null, checks: [] };
}
