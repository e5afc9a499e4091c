import type { JsonValue } from "../../json/value.js";
import type { Issue } from "../../validate/issue.js";
import type { ApprovalStore } from "../approval/store.js";
import type { Clock } from "../clock.js";
import type { DiagnosticsSink } from "../feedback.js";
import type { TaskContract } from "./contract.js";
import type { TaskDefinition } from "./define.js";
import type { Task } from "./documents.js";
import type { Draft } from "./outcome.js";

export interface WorkRequest {
  readonly task: Task;
  readonly contract: TaskContract;
  /** Counts from 1. */
  readonly attempt: number;
  /** What was wrong with the last attempt's output. Empty at first. */
  readonly issues: Issue[];
  readonly signal: AbortSignal;
  /**
   * Runs a read-only tool and gives its value. Any other tool is only recorded, and gives `{ proposed: true }`.
   * A failure ends the run, whether or not the worker catches it.
   */
  callTool(name: string, args: unknown): Promise<unknown>;
}

export interface Tool {
  run(args: JsonValue, context: { task: Task; signal: AbortSignal }): unknown;
  /** Only a tool that changes nothing runs while the worker does. False by default. */
  readonly readOnly?: boolean | undefined;
  /** Whether a failed call may be made once more. False by default. */
  readonly safeToRepeat?: boolean | undefined;
  /** A JSON Schema. A call that does not fit it fails, and the tool does not run. */
  readonly inputSchema?: object | boolean | undefined;
}

type Judgement = boolean | { passed: boolean; message?: string | undefined };

/** Only `true` or `{ passed: true }` passes. A check that throws has failed. */
export type AcceptanceCheck = (draft: Draft, context: { signal: AbortSignal }) => Judgement | Promise<Judgement>;

export interface TaskRunnerOptions {
  /** Every task type and version that the runner serves. */
  contracts: readonly TaskDefinition[];
  /** Does the work, and returns a whole task result, as a value or as JSON text. */
  worker: (request: WorkRequest) => unknown;
  tools?: Readonly<Record<string, Tool>> | undefined;
  /** A function for each acceptance id. */
  checks?: Readonly<Record<string, AcceptanceCheck>> | undefined;
  /** Whether the task may see the data that its input names. Anything but `true` refuses it. */
  mayAccess?: ((task: Task, context: { signal: AbortSignal }) => boolean | Promise<boolean>) | undefined;
  approvals?: ApprovalStore | undefined;
  /** The version of the caller's own policy. Changing it voids pending approvals. */
  policyVersion?: string | undefined;
  diagnostics?: DiagnosticsSink | undefined;
  now?: Clock | undefined;
}
