import type { Action } from "../approval/action.js";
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
export async function commit(job: Job, draft: Draft, resumed: boolean): Promise<TaskResult> {
  const { task, binding, run } = job;
  const { sideEffectMode, highImpact, approverRole } = binding.contract.policy;
  const { output, calls } = draft;
  run.record.review = { output, proposals: calls.map((call) => actionOf(job, call.tool, call.arguments)) };
  await checkAcceptance(job, draft);

  if (sideEffectMode === "proposal" || (sideEffectMode === "none" && calls.length > 0)) {
    const reason = `the contract's sideEffectMode is "${sideEffectMode}", so the result stays a proposal`;
    throw run.stop("APPROVAL_REQUIRED", issue("side_effect_mode", reason));
  }
  const needsApproval = resumed || highImpact || (approverRole !== undefined && calls.length > 0);
  const approved = needsApproval ? await claimApproval(job, actionOf(job, COMMIT, draft)) : draft;

  // Every call is permitted before the first one runs.
  for (const permitted of approved.calls.map((call) => permit(job, call.tool, call.arguments))) {
    run.throwIfStopped();
    const effect: Effect = { ...permitted.call, state: "unknown" };
    run.record.effects.push(effect);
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
      result = { id, severity, passed: false, message: `the check threw: ${messageOf(error)}` };
    }
    run.checks = [...run.checks, result];
    if (severity === "block" && !result.passed) blocked.push(...issue(id, result.message ?? check, "/output"));
  }
  if (blocked.length > 0) throw run.stop("ACCEPTANCE_CHECK_FAILED", blocked);
}

/** Uses up the request's approval, and gives the guard's own copy of what was approved. */
async function claimApproval({ binding, options, run }: Job, request: Action<Draft>): Promise<Draft> {
  const { approvals, now } = options;
  run.record.approvalRequest = request;
  let issues = issue("not_approved", "the task needs an approval, and the runner has no `approvals` store");
  if (approvals !== undefined) {
    // As steps, so that a run which has ended does not go on to use up an approval.
    const store: typeof approvals = {
      latest: (digest) => run.step(() => approvals.latest(digest)),
      claim: (approval) => run.step(() => approvals.claim(approval)),
    };
    try {
      const role = binding.contract.policy.approverRole;
      const guarded = await executeApproved(request, (action) => action.arguments, { store, role, now });
      if (guarded.ok) {
        run.record.approval = guarded.approval;
        delete run.record.approvalRequest;
        return guarded.value;
      }
      issues = issue(guarded.code, guarded.message);
    } catch (error) {
      issues = issue("store_failed", `the approval store threw: ${messageOf(error)}`);
    }
  }
  throw run.stop("APPROVAL_REQUIRED", issues);
}
