import { judge, type Ruling } from "../approval/guard.js";
import { timeOn } from "../clock.js";
import { messageOf } from "../issues.js";
import type { ExecutionRecord } from "../store/records.js";
import type { Job } from "../task/admission.js";
import { issue } from "../task/run.js";

export function storeFailed({ run }: Pick<Job, "run">, error: unknown): Error {
  return run.stop("STORE_ERROR", issue("store_failed", `The store threw: ${messageOf(error)}`), error);
}

/** Uses the store as a step of the run. */
export async function stored<T>(job: Pick<Job, "run">, use: () => Promise<T>): Promise<T> {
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
