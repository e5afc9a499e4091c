import { jsonEqual } from "../../json/equal.js";
import type { JsonValue } from "../../json/value.js";
import { ACTION_NAMES, type Action } from "../approval/action.js";
import type { Ruling } from "../approval/guard.js";
import { issue, issuesUnder } from "../issues.js";
import type { Draft } from "../protocol/outcome.js";
import type { Stored } from "../store/journal.js";
import type { ExecutionRecord } from "../store/records.js";
import type { Job } from "../task/admission.js";
import { checkAcceptance, semanticIssues } from "../task/checks.js";
import { prepare } from "../task/tools.js";
import { work } from "../task/work.js";
import { type Call, callsOf } from "./call.js";
import { holdBack, newRecord, notApproved, proposed, rulingOn, termsFor } from "./request.js";

type Entry = Stored<ExecutionRecord>;

/** Takes a task as far as it can go, and gives its output if that is the end. A recorded task calls no worker. */
export async function runTask(job: Job): Promise<JsonValue> {
  const { binding, journal, run } = job;
  const known = binding.isRecorded ? await recall(job) : undefined;
  if (known !== undefined) return continueTask(job, known);

  const draft = await work(job);
  const { sideEffectMode, approverRole } = binding.contract.policy;
  holdBack(job, draft, binding.policyVersion, approverRole);
  await checkAcceptance(job, draft);
  const hasAsked = draft.calls.length > 0 || run.record.discarded !== undefined;
  if (sideEffectMode === "none" ? hasAsked : sideEffectMode === "proposal" && !binding.isRecorded)
    throw proposed(job, draft);
  if (!binding.isRecorded) return draft.output;

  // Of several runs that drafted the same task at once, the first to write wins, and the others follow its draft.
  const entry = await run.stored(() => journal.write(0, newRecord(job, draft)));
  if (entry === undefined) return continueTask(job, (await recall(job)) as Entry);
  run.record.executionId = journal.executionId;
  if (entry.value.state !== "open") return recordedEnd(job, entry.value);
  if (entry.value.needsApproval) await requireApproval(job, entry);
  return perform(job, entry, callsOf(job, draft, []));
}

/** Goes on from an approval request. One that the store does not hold is recorded once it has been approved. */
export async function resumeRequest(job: Job, request: Action<Draft>): Promise<JsonValue> {
  const known = await recall(job);
  if (known === undefined) {
    const record = { ...newRecord(job, request.arguments, true), state: "open" } as const;
    return continueTask(job, { revision: 0, value: record }, request);
  }
  if (jsonEqual(known.value.request.arguments, request.arguments)) return continueTask(job, known, request);
  throw job.run.stop("TASK_CONFLICT", issue("other_request", "This is not the request that is recorded for the task."));
}

/** Goes on with a recorded task. */
export async function continueTask(job: Job, found: Entry, presented?: Action<Draft>): Promise<JsonValue> {
  const { binding, journal, run } = job;
  const { request, approverRole, checks, state } = found.value;
  const draft = request.arguments;
  if (found.revision > 0) run.record.executionId = journal.executionId;
  run.checks = checks;
  holdBack(job, draft, request.policyVersion, approverRole);
  const calls = callsOf(job, draft, draft.calls.length > 0 ? await run.stored(() => journal.readCalls()) : []);
  if (state === "done" || state === "proposed") return recordedEnd(job, found.value);
  const left = calls.filter(({ isDone }) => !isDone);
  if (calls.length > 0 && left.length === 0) return perform(job, found, calls);
  left[0]?.requireStartable();

  // Asked of the request as it was recorded, so that no change of policy lifts a rejection.
  const ruling = await job.run.stored(() => rulingOn(job, found.value));
  if (!ruling.ok && ruling.code === "rejected") {
    if (found.revision > 0 && state !== "rejected") await amend(job, found, { state: "rejected" });
    throw notApproved(job, found.value, ruling);
  }
  const { sideEffectMode } = binding.contract.policy;
  if (sideEffectMode === "proposal" || (sideEffectMode === "none" && draft.calls.length > 0))
    throw proposed(job, draft);
  for (const { call } of left) prepare(job, call);

  let entry = await renew(job, found);
  const changed = presented && ACTION_NAMES.find((name) => presented[name] !== entry.value.request[name]);
  if (changed) {
    const message = `The request's ${changed} is not the present one; approve the new request.`;
    throw notApproved(job, entry.value, { code: "stale_request", message });
  }
  if (entry.value.needsApproval) await requireApproval(job, entry, entry.value.digest === found.value.digest && ruling);
  // The checks judge work that has had no effect. One such as "the invoice is unpaid" must not strand a task midway.
  if (!calls.some(({ mayHaveActed }) => mayHaveActed)) await checkAgain(job, draft);

  if (entry.revision === 0) {
    const written = await run.stored(() => journal.write(0, entry.value));
    if (written === undefined) return resumeRequest(job, presented ?? request);
    entry = written;
    run.record.executionId = journal.executionId;
  }
  return perform(job, entry, calls);
}

/** The task's record. Another task under the same ids is refused: it is neither this one's repeat nor a new one. */
async function recall(job: Job): Promise<Entry | undefined> {
  const entry = await job.run.stored(() => job.journal.read());
  if (entry === undefined || jsonEqual(entry.value.request.arguments.task, job.task)) return entry;
  const message = "A different task is recorded under this tenantId, runId and taskId. Give this one its own taskId.";
  throw job.run.stop("TASK_CONFLICT", issue("other_task", message, "/taskId"));
}

function recordedEnd(job: Job, { state, request, approval }: ExecutionRecord): JsonValue {
  if (state === "proposed") throw proposed(job, request.arguments);
  if (approval !== undefined) job.run.record.approval = approval;
  return request.arguments.output;
}

/** Brings a record up to the present policy, and opens one whose rejection has been overruled. */
async function renew(job: Job, entry: Entry): Promise<Entry> {
  const { request, needsApproval, state } = entry.value;
  if (state === "open" && request.policyVersion === job.binding.policyVersion) return entry;
  const changes = { ...termsFor(job, request.arguments, needsApproval), state: "open" } as const;
  return amend(job, entry, changes);
}

/** Changes a record, unless it is done. Only calls' rows decide what runs, so the last writer may win here. */
async function amend(job: Job, entry: Entry, changes: Partial<ExecutionRecord>): Promise<Entry> {
  const { journal } = job;
  for (let latest = entry; ; latest = (await job.run.stored(() => journal.read())) ?? entry) {
    const needsApproval = latest.value.needsApproval || changes.needsApproval === true;
    const value = { ...latest.value, ...changes, needsApproval };
    if (latest.value.state === "done") return { ...latest, value: { ...value, state: "done" } };
    const written = await job.run.stored(() => journal.write(latest.revision, value));
    if (written !== undefined) return written;
  }
}

async function requireApproval(job: Job, { value }: Entry, known?: Ruling | false): Promise<void> {
  const ruling = known || (await job.run.stored(() => rulingOn(job, value)));
  if (!ruling.ok) throw notApproved(job, value, ruling);
  if (value.request.arguments.calls.length === 0) job.run.record.approval = ruling.approval;
}

async function checkAgain(job: Job, draft: Draft): Promise<void> {
  const { binding, run } = job;
  const output = binding.shapes.output.read(draft.output);
  if (!output.ok) throw run.stop("OUTPUT_SCHEMA_INVALID", issuesUnder("/output", output.issues));
  const issues = await semanticIssues(job, draft.output, draft.calls);
  if (issues.length > 0) throw run.stop("SEMANTIC_CHECK_FAILED", issues);
  await checkAcceptance(job, draft);
}

async function perform(job: Job, entry: Entry, calls: readonly Call[]): Promise<JsonValue> {
  const { run } = job;
  for (const call of calls) await call.finish(entry.value);
  await amend(job, entry, { state: "done", checks: run.checks, approval: run.record.approval });
  return entry.value.request.arguments.output;
}
