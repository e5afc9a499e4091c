import type { Issue } from "../../validate/issue.js";
import { diagnose, type FailedAttempt, feedbackOf } from "../feedback.js";
import { messageOf } from "../issues.js";
import type { Job } from "./admission.js";
import type { TaskResult } from "./documents.js";
import type { ToolCall } from "./outcome.js";
import { issue } from "./run.js";
import { invoke, permit } from "./tools.js";

/** Calls the worker, and holds its result to the second gate. Only the accepted attempt's proposals count. */
export async function work(job: Job): Promise<{ result: TaskResult; calls: readonly ToolCall[] }> {
  const { task, binding, options, run } = job;
  const { reversible, maxAttempts } = binding.contract.policy;
  const lastAttempt = reversible ? Math.min(2, maxAttempts) : 1;
  let issues: readonly Issue[] = [];
  for (let attempt = 1; ; attempt++) {
    const { raw, validation, calls } = await callWorker(attempt, issues);
    if (!validation.ok && calls.length > 0) run.record.discarded = [...(run.record.discarded ?? []), ...calls];
    if (validation.ok || validation.code === "NOT_SUCCEEDED") return { result: validation.result, calls };
    issues = validation.issues;
    const failed: FailedAttempt = { attempt, code: validation.code, issues };
    run.record.attempts.push(failed);
    await run.step(() => diagnose(options.diagnostics, failed, raw));
    if (validation.code === "RESULT_SHAPE_INVALID" || attempt === lastAttempt) throw run.stop(validation.code, issues);
  }

  async function callWorker(attempt: number, issues: readonly Issue[]) {
    const calls: ToolCall[] = [];
    const pending: Promise<unknown>[] = [];
    let returned = false;

    async function call(name: string, args: unknown): Promise<unknown> {
      if (returned) throw new Error("This attempt has ended, and can call no more tools");
      const permitted = permit(job, name, args);
      if (permitted.tool.readOnly) return invoke(job, permitted);
      calls.push(permitted.call);
      return { proposed: true };
    }
    function callTool(name: string, args: unknown): Promise<unknown> {
      const answer = call(name, args);
      // The run itself reports a failure, so a call that the worker never awaits must not crash the process.
      pending.push(answer.catch(() => {}));
      return answer;
    }

    const { contract } = binding;
    let raw: unknown;
    try {
      raw = await run.step(() =>
        options.worker({ task, contract, attempt, issues: feedbackOf(issues), signal: run.signal, callTool }),
      );
    } catch (error) {
      throw run.stop("WORKER_ERROR", issue("worker_failed", `The worker threw: ${messageOf(error)}`), error);
    } finally {
      returned = true;
    }
    const validation = binding.validateResult(raw, task);
    // A call that is still under way may yet fail, and a tool's failure outranks any result.
    if (pending.length > 0) await run.step(() => Promise.all(pending));
    return { raw, validation, calls: Object.freeze(calls) };
  }
}
