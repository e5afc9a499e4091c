import { ACTION_NAMES, type Action } from "../approval/action.js";
import { executeApproved } from "../approval/guard.js";
import { messageOf } from "../issues.js";
import type { Job } from "./admission.js";
import { type CheckResult, successResult, type TaskResult } from "./documents.js";
import type { Draft, Effect } from "./outcome.js";
import { issue } from "./run.js";
import { invoke, permit } from "./tools.js";

/** The `tool` of an approval request. One approval covers a task's output and all of its calls, or none of them. */
const COMMIT = "task.commit";

function actionOf<Arguments>({ task, binding }: Job, tool: string, args: Arguments): Action<Arguments> {
  const { taskType: artifactType, contractVersion: schemaVersion, tenantId } = task;
  return { artifactType, schemaVersion, tool, arguments: args, tenantId, policyVersion: binding.policyVersion };
}

/** The third gate, and then the side effects. A draft that no worker has just made always needs its approval. */
export async function commit(job: Job, draft: Draft, resumed?: Action<Draft>): Promise<TaskResult> {
  const { task, binding, run } = job;
  const { sideEffectMode, highImpact, approverRole } = binding.contract.policy;
  const { output, calls } = draft;
  const proposals = calls.map((call) => actionOf(job, call.tool, call.arguments));
  run.record.review = { output, proposals };
  await checkAcceptance(job, draft);

  const hasAsked = calls.length > 0 || run.record.discarded !== undefined;
  if (sideEffectMode === "proposal" || (sideEffectMode === "none" && hasAsked)) {
    const reason = `The contract's sideEffectMode is "${sideEffectMode}", so the result stays a proposal.`;
    throw run.stop("APPROVAL_REQUIRED", issue("side_effect_mode", reason));
  }
  const needsApproval = resumed || highImpact || (approverRole !== undefined && calls.length > 0);
  const approved = needsApproval ? await claimApproval(job, draft, resumed) : draft;

  for (const permitted of approved.calls.map((call) => permit(job, call.tool, call.arguments))) {
    run.throwIfStopped();
    const effect: Effect = { ...permitted.call, state: "unknown" };
    run.record.effects.push(effect);
    proposals.shift();
    await invoke(job, permitted, effect);
  }
  run.throwIfStopped();
  delete run.record.review;
  return { ...successResult(task, output), checks: run.checks };
}

async function checkAcceptance({ binding, run }: Job, draft: Draft): Promise<void> {
  const blocked = [];
  for (const { id, severity, check, run: judge } of binding.checks) {
    let result: CheckResult;
    try {
      const answer = await run.step(() => judge(draft, { signal: run.signal }));
      const { passed, message } = typeof answer === "object" && answer !== null ? answer : { passed: answer };
      result = { id, severity, passed: passed === true, ...(typeof message === "string" && { message }) };
    } catch (error) {
      run.throwIfStopped();
      result = { id, severity, passed: false, message: `The check threw: ${messageOf(error)}` };
    }
    run.checks = [...run.checks, result];
    if (severity === "block" && !result.passed) blocked.push(...issue(id, result.message ?? check, "/output"));
  }
  if (blocked.length > 0) throw run.stop("ACCEPTANCE_CHECK_FAILED", blocked);
}

/** Uses up the draft's approval, and gives the guard's own copy of what was approved. */
async function claimApproval(job: Job, draft: Draft, resumed: Action<Draft> | undefined): Promise<Draft> {
  const { binding, options, run } = job;
  const { approvals, now } = options;
  const request = actionOf(job, COMMIT, draft);
  run.record.approvalRequest = request;
  const refuse = (code: string, message: string, cause?: unknown) =>
    run.stop("APPROVAL_REQUIRED", issue(code, message), cause);

  const changed = resumed && ACTION_NAMES.find((name) => resumed[name] !== request[name]);
  if (changed)
    throw refuse("stale_request", `The request's ${changed} is not the present one; approve the new request.`);
  if (approvals === undefined) throw refuse("not_approved", "The runner has no `approvals` store to look in.");
  // As steps, so that a run which has ended does not go on to use up an approval.
  const store: typeof approvals = {
    latest: (digest) => run.step(() => approvals.latest(digest)),
    claim: (approval) => run.step(() => approvals.claim(approval)),
  };
  const role = binding.contract.policy.approverRole;
  const guarded = await executeApproved(request, (action) => action.arguments, { store, role, now }).catch((error) => {
    throw refuse("store_failed", `The approval store threw: ${messageOf(error)}`, error);
  });
  if (!guarded.ok) throw refuse(guarded.code, guarded.message);
  run.record.approval = guarded.approval;
  delete run.record.approvalRequest;
  return guarded.value;
}
