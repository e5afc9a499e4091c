// What a task asks of a person, and how it stops to wait for one.
import { type Action, approvalDigest } from "../approval/action.js";
import { judge, type Ruling } from "../approval/guard.js";
import { issue } from "../issues.js";
import type { Draft } from "../protocol/outcome.js";
import type { ExecutionRecord } from "../store/records.js";
import type { Job } from "../task/admission.js";

/** The `tool` of an approval request. One approval covers a task's output and all of its calls, or none of them. */
const COMMIT = "task.commit";

/** What the present contract asks for a draft. An approval that was needed before is needed still. */
export function termsFor({ task, binding }: Job, draft: Draft, neededApproval = false) {
  const { taskType: artifactType, contractVersion: schemaVersion, tenantId } = task;
  const { policyVersion } = binding;
  const { highImpact, unattended, approverRole } = binding.contract.policy;
  const request = { artifactType, schemaVersion, tool: COMMIT, arguments: draft, tenantId, policyVersion };
  const isDoubtful = draft.repeated !== undefined || draft.omitted !== undefined;
  const needsApproval = neededApproval || highImpact === true || isDoubtful || (draft.calls.length > 0 && !unattended);
  return { request, digest: approvalDigest(request), needsApproval, approverRole };
}

export function newRecord(job: Job, draft: Draft, neededApproval = false): ExecutionRecord {
  const terms = termsFor(job, draft, neededApproval);
  const isProposal = job.binding.contract.policy.sideEffectMode === "proposal";
  const state = isProposal ? "proposed" : terms.needsApproval || draft.calls.length > 0 ? "open" : "done";
  const createdAt = new Date(job.run.time).toISOString();
  return { format: 1, state, createdAt, ...terms, checks: job.run.checks };
}

/** Shows the draft for review, with each call as an action that is bound to its task, its run and the approver's role. */
export function holdBack({ run }: Job, draft: Draft, policyVersion: string, approverRole: string | undefined): void {
  const { taskType: artifactType, contractVersion: schemaVersion, tenantId, taskId, runId } = draft.task;
  const bound = { tenantId, policyVersion, taskId, runId, ...(approverRole !== undefined && { approverRole }) };
  const proposals = draft.calls.map((call): Action => ({ artifactType, schemaVersion, ...call, ...bound }));
  run.record.review = { output: draft.output, proposals };
}

/** Whether the latest decision on a record's request lets a call start now. */
export async function rulingOn({ store, run }: Job, { digest, approverRole }: ExecutionRecord): Promise<Ruling> {
  return judge(await store.latest(digest, approverRole), digest, approverRole, run.time);
}

export function proposed({ run }: Job, draft: Draft): Error {
  const issues = issue("side_effect_mode", "The contract's sideEffectMode keeps the result a proposal.");
  return run.stop("APPROVAL_REQUIRED", [...issues, ...doubtsAbout(draft)]);
}

export function notApproved({ run }: Job, record: ExecutionRecord, refusal: { code: string; message: string }): Error {
  const issues = issue(refusal.code, refusal.message);
  if (refusal.code === "rejected") return run.stop("APPROVAL_REJECTED", issues);
  run.record.approvalRequest = record.request;
  return run.stop("APPROVAL_REQUIRED", [...issues, ...doubtsAbout(record.request.arguments)]);
}

function doubtsAbout({ repeated = [], omitted = [] }: Draft) {
  return [
    ...repeated.flatMap(({ tool }) =>
      issue("call_repeated", `The same call to ${tool} came twice. It would run once.`),
    ),
    ...omitted.flatMap(({ tool }) => issue("call_omitted", `The repair left out a call to ${tool}. It would not run.`)),
  ];
}
