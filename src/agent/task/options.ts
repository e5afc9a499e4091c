import type { JsonValue } from "../../json/value.js";
import type { Issue } from "../../validate/issue.js";
import type { EvidenceRecord, RunContext } from "../artifact/evidence.js";
import type { ReadArtifact, SemanticCheck } from "../artifact/semantics.js";
import type { Clock } from "../clock.js";
import type { DiagnosticsSink } from "../feedback.js";
import type { Task } from "../protocol/documents.js";
import type { Draft, ToolCall } from "../protocol/outcome.js";
import type { ExecutionStore } from "../store/store.js";
import type { TaskContract } from "./contract.js";
import type { AnyTaskDefinition, OutputOf, TaskDefinition, TaskOf } from "./define.js";
import type { SchemaFor } from "./shape.js";

type Eventually<T> = T | Promise<T>;

export interface WorkRequest<Given = Task> {
  readonly task: Given;
  readonly contract: TaskContract;
  /** Counts from 1. */
  readonly attempt: number;
  /** What was wrong with the last attempt. Empty at first. */
  readonly issues: Issue[];
  /** The side effects that lapsed with the last attempt. Ask again for those that are still wanted. */
  readonly discarded: readonly ToolCall[];
  readonly signal: AbortSignal;
  /**
   * Runs a read-only tool and gives its value. Any other tool is only recorded, and gives `{ proposed: true }`.
   * Bad arguments end the attempt, and any other failure ends the run, whether or not the worker catches it.
   */
  callTool(name: string, args: unknown): Promise<unknown>;
}

export interface ToolContext<Given = Task<unknown>> {
  readonly task: Given;
  readonly signal: AbortSignal;
  /** The same each time that this call of this task starts, in any process. Pass it on to the service. */
  readonly idempotencyKey: string;
}

export interface Tool<Arguments = JsonValue, Given = Task<unknown>> {
  readonly run: (args: Arguments, context: ToolContext<Given>) => unknown;
  /** For a model. The runner does not read it. */
  readonly description?: string | undefined;
  /** Only a tool that changes nothing runs while the worker does. False by default. */
  readonly readOnly?: boolean | undefined;
  /** Whether a call that failed, or whose fate is unknown, may be made again. False by default. */
  readonly safeToRepeat?: boolean | undefined;
  /** A JSON Schema or a model. A tool with side effects needs one, and gets no key that it does not declare. */
  readonly inputSchema?: SchemaFor<unknown, Arguments> | undefined;
}

/** A tool throws this when it is certain that it changed nothing. `resume` may then call it again. */
export class NoEffectError extends Error {
  override name = "NoEffectError";
}

type Judgement = boolean | { passed: boolean; message?: string | undefined };

/** Only `true` or `{ passed: true }` passes. A check that throws has failed. */
export type AcceptanceCheck<Given = Task, Output = JsonValue> = (
  draft: Draft<Given, Output>,
  context: { signal: AbortSignal },
) => Eventually<Judgement>;

/** `Arguments` has the type of each tool's arguments, by the tool's name. */
export interface TaskRunnerOptions<
  Definition extends AnyTaskDefinition = TaskDefinition,
  Arguments = Record<string, JsonValue>,
> {
  /** Every task type and version that the runner serves. */
  contracts: readonly Definition[];
  /** Does the work, and returns a whole task result, as a value or as JSON text. */
  worker: (request: WorkRequest<TaskOf<Definition>>) => unknown;
  tools?: { readonly [Name in keyof Arguments]: Tool<Arguments[Name], TaskOf<Definition>> };
  /** A function for each acceptance id. */
  checks?: Readonly<Record<string, AcceptanceCheck<TaskOf<Definition>, OutputOf<Definition>>>> | undefined;
  /** Whether the task may see the data that its input names. Anything but `true` refuses it. */
  mayAccess?: ((task: TaskOf<Definition>, context: { signal: AbortSignal }) => Eventually<boolean>) | undefined;
  /** The evidence that exists, or a function that looks ids up. With neither, every citation is unknown. */
  evidence?:
    | readonly EvidenceRecord[]
    | ((ids: string[], task: TaskOf<Definition>) => Eventually<readonly EvidenceRecord[]>)
    | undefined;
  /** Properties that cite evidence, beside `evidenceIds` and `evidenceId`. */
  citationKeys?: readonly string[] | undefined;
  /** By task type, checks on the output such as an artifact reader takes. What they find can be repaired. */
  semanticChecks?:
    | Readonly<Record<string, readonly SemanticCheck<ReadArtifact<OutputOf<Definition>>, RunContext>[]>>
    | undefined;
  /** Holds the decisions and the execution record. Without it nothing is recorded, and no side effect runs. */
  approvals?: ExecutionStore | undefined;
  /** The version of the caller's own policy. Changing it voids pending approvals. */
  policyVersion?: string | undefined;
  diagnostics?: DiagnosticsSink | undefined;
  now?: Clock | undefined;
}

/** The options as the runner's own code sees them. */
export type Options = TaskRunnerOptions<TaskDefinition<unknown>, Record<string, unknown>>;
