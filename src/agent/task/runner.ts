import { InputError } from "../../json/input-error.js";
import { checkSettings } from "../../runtime/settings.js";
import type { Issue } from "../../validate/issue.js";
import type { Action } from "../approval/action.js";
import { issuesOf } from "../document.js";
import { issuesUnder } from "../issues.js";
import { PublishedSchema } from "../published.js";
import requestSchema from "../schemas/approval-request.json" with { type: "json" };
import { admit, checkAccess, type Job, UNKNOWN_IDS } from "./admission.js";
import { bind } from "./binding.js";
import { commit } from "./commit.js";
import type { TaskIds, TaskResult } from "./documents.js";
import type { TaskRunnerOptions } from "./options.js";
import type { Draft, TaskOutcome } from "./outcome.js";
import { Run, stoppedResult } from "./run.js";
import { permit } from "./tools.js";
import { work } from "./work.js";

const APPROVAL_REQUEST = new PublishedSchema<Action<Draft>>("approval request", requestSchema);

const SETTINGS: Record<keyof TaskRunnerOptions, string> = {
  contracts: "object",
  worker: "function",
  tools: "object",
  checks: "object",
  mayAccess: "function",
  approvals: "object",
  policyVersion: "string",
  diagnostics: "function",
  now: "function",
};

export interface RunOptions {
  /** Cancels the run. */
  signal?: AbortSignal | undefined;
}

/** Both methods take a value, JSON text or bytes. Whatever goes wrong comes back as an outcome. */
export interface TaskRunner {
  run(task: unknown, options?: RunOptions): Promise<TaskOutcome>;
  /** Finishes a task from its `approvalRequest`, in any process. Every gate is passed again; the worker is not called. */
  resume(approvalRequest: unknown, options?: RunOptions): Promise<TaskOutcome>;
}

/** Throws an `InputError` if a contract names a tool or an acceptance check that has no function. */
export function createTaskRunner(given: TaskRunnerOptions): TaskRunner {
  const options = { ...given };
  checkSettings("createTaskRunner", options, SETTINGS, ["contracts", "worker"]);
  const bindings = options.contracts.map((definition) => bind(definition, options));
  const names = bindings.map(({ contract }) => `${contract.taskType} ${contract.contractVersion}`);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) throw new InputError(`The runner was given ${repeated} twice`);

  async function start(input: unknown, signal: AbortSignal | undefined, body: (job: Job) => Promise<TaskResult>) {
    const admission = admit(input, bindings);
    if (!admission.ok) return invalidInput(admission.ids, admission.issues);
    const { task, binding } = admission;
    const run = new Run(task, binding.contract.policy.timeoutMs, options.now);
    const job = { task, binding, options, run };
    return run.start(() => checkAccess(job).then(() => body(job)), signal);
  }

  return {
    run: (task, { signal } = {}) => start(task, signal, runJob),
    async resume(approvalRequest, { signal } = {}) {
      const read = APPROVAL_REQUEST.read(approvalRequest);
      if (!read.ok) return invalidInput(UNKNOWN_IDS, read.issues);
      return start(read.value.arguments.task, signal, (job) => resumeJob(job, read.value));
    },
  };
}

async function runJob(job: Job): Promise<TaskResult> {
  const { result, calls } = await work(job);
  if (result.status !== "succeeded") return result;
  return commit(job, Object.freeze({ task: job.task, output: result.output, calls }));
}

async function resumeJob(job: Job, request: Action<Draft>): Promise<TaskResult> {
  const { binding, run } = job;
  const draft = request.arguments;
  for (const call of draft.calls) permit(job, call.tool, call.arguments);
  const issues = issuesUnder("/output", issuesOf(binding.output, draft.output));
  if (issues.length > 0) throw run.stop("OUTPUT_SCHEMA_INVALID", issues);
  return commit(job, draft, request);
}

function invalidInput(ids: TaskIds, issues: readonly Issue[]): TaskOutcome {
  return { result: stoppedResult(ids, "INVALID_INPUT", []), issues, attempts: [], effects: [] };
}
