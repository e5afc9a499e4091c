import { type Action, approvalDigest } from "../approval/action.js";
import { timeOn } from "../clock.js";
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
  const createdAt = new Date(timeOn(job.options.now)).toISOString();
  return { format: 1, state, createdAt, ...terms, checks: job.run.checks };
}

/** Shows the draft for review, with each call as an action that is bound to its task, its run and the approver's role. */
export function holdBack({ run }: Job, draft: Draft, { policyVersion, approverRole }: Terms): void {
  const { taskType: artifactType, contractVersion: schemaVersion, tenantId, taskId, runId } = draft.task;
  const bound = { tenantId, policyVersion, taskId, runId, ...(approverRole !== undefined && { approverRole }) };
  const proposals = draft.calls.map((call): Action => ({ artifactType, schemaVersion, ...call, ...bound }));
  run.record.review = { output: draft.output, proposals };
}

interface Terms {
  readonly policyVersion: string;
  readonly approverRole: string | undefined;
}
