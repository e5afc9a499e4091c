import { InputError } from "../json/input-error.js";
import { hasPlainPrototype, type JsonValue } from "../json/value.js";
import { checkSettings } from "../runtime/settings.js";
import type { Issue } from "../validate/issue.js";
import type { Action } from "./approval/action.js";
import { timeOn } from "./clock.js";
import { continueTask, resumeRequest, runTask } from "./execution/execute.js";
import { type Settled, type Settlement, settle } from "./execution/settle.js";
import { issue } from "./issues.js";
import type { FailureCode } from "./protocol/codes.js";
import type { TaskIds } from "./protocol/documents.js";
import type { Draft, TaskOutcome, UnsettledCall } from "./protocol/outcome.js";
import { PublishedSchema } from "./published.js";
import requestSchema from "./schemas/approval-request.json" with { type: "json" };
import { Journal } from "./store/journal.js";
import { EXECUTION_ID, executionIdOf } from "./store/records.js";
import { ExecutionStore } from "./store/store.js";
import { admit, checkAccess, type Job, UNKNOWN_IDS } from "./task/admission.js";
import { bind } from "./task/binding.js";
import type { AnyTaskDefinition, OutputOf } from "./task/define.js";
import type { Options, TaskRunnerOptions } from "./task/options.js";
import { Run, stoppedResult } from "./task/run.js";

const APPROVAL_REQUEST = new PublishedSchema<Action<Draft>>("approval request", requestSchema);

const SETTINGS: Record<keyof TaskRunnerOptions, string> = {
  contracts: "object",
  worker: "function",
  tools: "object",
  checks: "object",
  mayAccess: "function",
  evidence: "object or function",
  citationKeys: "object",
  semanticChecks: "object",
  approvals: "object",
  policyVersion: "string",
  diagnostics: "function",
  now: "function",
};

/** Stands in for a missing store. It keeps nothing, so nothing is ever approved. */
const NO_STORE = new ExecutionStore({ get: () => undefined, put: () => true, list: () => [] });

export interface RunOptions {
  /** Cancels the run. */
  signal?: AbortSignal | undefined;
  /** The tenant being served. Another's task is then refused, and another's id is unknown. */
  tenantId?: string | undefined;
}

/** `run` and `resume` may be called any number of times, in any process. Whatever goes wrong comes back as an outcome. */
export interface TaskRunner<Output = JsonValue> {
  /** Takes a task as a value, JSON text or bytes. One that is recorded goes on from its record, as in `resume`. */
  run(task: unknown, options?: RunOptions): Promise<TaskOutcome<Output>>;
  /** Goes on from an `approvalRequest` or an `executionId`. The worker is not called, nor any call that is done. */
  resume(requestOrId: unknown, options?: RunOptions): Promise<TaskOutcome<Output>>;
  /** Records what a person found out about an outcome's `unsettled` call. Call `resume` afterwards. */
  settle(call: Pick<UnsettledCall, "executionId" | "index" | "attempt">, settlement: Settlement): Promise<Settled>;
}

/** Throws an `InputError` if a contract names a tool or an acceptance check that has no function. */
export function createTaskRunner<Definition extends AnyTaskDefinition, Arguments = Record<string, JsonValue>>(
  options: TaskRunnerOptions<Definition, Arguments>,
): TaskRunner<OutputOf<Definition>>;
export function createTaskRunner(given: Options): TaskRunner {
  const options = { ...given };
  checkSettings("createTaskRunner", options, SETTINGS, ["contracts", "worker"]);
  const bindings = options.contracts.map((definition) => bind(definition, options));
  const names = bindings.map(({ contract }) => `${contract.taskType} ${contract.contractVersion}`);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) throw new InputError(`The runner was given ${repeated} twice`);
  const { approvals: store = NO_STORE, semanticChecks = {} } = options;
  if (store.storage === undefined) {
    throw new InputError('"approvals" must be an ExecutionStore, as postgresStore and sqliteStore resolve to');
  }
  const unattended = bindings.findIndex(({ contract, isRecorded }) => isRecorded && contract.policy.unattended);
  if (store === NO_STORE && unattended !== -1) {
    throw new InputError(
      `${names[unattended]} is unattended, so it needs a store in "approvals" to record what has run`,
    );
  }
  const isServed = (type: string) => bindings.some(({ contract }) => contract.taskType === type);
  if (!hasPlainPrototype(semanticChecks) || !Object.keys(semanticChecks).every(isServed)) {
    throw new InputError('"semanticChecks" must be a plain object whose keys are the contracts\' task types');
  }

  async function start(input: unknown, { signal, tenantId }: RunOptions, body: (job: Job) => Promise<JsonValue>) {
    const admission = admit(input, bindings, tenantId);
    if (!admission.ok) return refused(admission.ids, "INVALID_INPUT", admission.issues);
    const { task, binding } = admission;
    const run = new Run(task, binding.contract.policy.timeoutMs, options.now);
    const journal = new Journal(store.storage, executionIdOf(task));
    const job = { task, given: admission.given, binding, options, run, store, journal };
    const outcome = await run.start(() => checkAccess(job).then(() => body(job)), signal);
    if (store === NO_STORE) delete outcome.executionId;
    return outcome;
  }

  async function resumeById(executionId: string, runOptions: RunOptions): Promise<TaskOutcome> {
    // Which contract's deadline applies is not known before this read, so it gets the longest.
    const longest = Math.max(1, ...bindings.map(({ contract }) => contract.policy.timeoutMs));
    const run = new Run(UNKNOWN_IDS, longest, options.now);
    const journal = new Journal(store.storage, executionId);
    let found: Awaited<ReturnType<Journal["read"]>>;
    const lookUp = await run.start(async () => {
      found = await run.stored(() => journal.read());
      return null;
    }, runOptions.signal);
    if (lookUp.result.status !== "succeeded") return lookUp;
    const entry = found;
    const task = entry?.value.request.arguments.task;
    if (entry === undefined || task?.tenantId !== (runOptions.tenantId ?? task?.tenantId)) {
      return refused(UNKNOWN_IDS, "INVALID_INPUT", issue("unknown_execution", "No task is recorded under this id."));
    }
    return start(task, runOptions, (job) => continueTask(job, entry));
  }

  return {
    run: (task, runOptions = {}) => start(task, runOptions, runTask),
    async resume(requestOrId, runOptions = {}) {
      if (typeof requestOrId === "string" && EXECUTION_ID.test(requestOrId)) return resumeById(requestOrId, runOptions);
      const read = APPROVAL_REQUEST.read(requestOrId);
      if (!read.ok) return refused(UNKNOWN_IDS, "INVALID_INPUT", read.issues);
      return start(read.value.arguments.task, runOptions, (job) => resumeRequest(job, read.value));
    },
    settle: (call, settlement) => settle(store, call, settlement, timeOn(options.now)),
  };
}

function refused(ids: TaskIds, code: FailureCode, issues: readonly Issue[]): TaskOutcome {
  return { result: stoppedResult(ids, code, []), issues, attempts: [], effects: [] };
}
