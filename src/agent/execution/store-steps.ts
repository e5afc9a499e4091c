import type { Ruling } from "../approval/guard.js";
import { judge } from "../approval/guard.js";
import { timeOn } from "../clock.js";
import { messageOf } from "../issues.js";
import type { ExecutionRecord } from "../store/records.js";
import type { Job } from "../task/admission.js";
import type { Draft } from "../task/outcome.js";
import { issue } from "../task/run.js";

export function storeFailed({ run }: Job, error: unknown): Error {
  return run.stop("STORE_ERROR", issue("store_failed", `The store threw: ${messageOf(error)}`), error);
}

/** Uses the store as a step of the run. */
export async function stored<T>(job: Job, use: () => Promise<T>): Promise<T> {
  try {
    return await job.run.step(use);
  } catch (error) {
    throw storeFailed(job, error);
  }
}

/** Whether the latest decision on a record's request lets a call start now. */
export async function rulingOn({ store, options }: Job, { digest, approverRole }: ExecutionRecord): Promise<Ruling> {
  const latest = await store.latest(digest, approverRole);
  return judge(latest, digest, approverRole, timeOn(options.now));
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
