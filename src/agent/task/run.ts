import type { JsonValue } from "../../json/value.js";
import type { Issue } from "../../validate/issue.js";
import { type Clock, timeOn } from "../clock.js";
import { issue, messageOf } from "../issues.js";
import { type FailureCode, STATUS_BY_FAILURE } from "../protocol/codes.js";
import { type CheckResult, successResult, type TaskIds, type TaskResult } from "../protocol/documents.js";
import type { TaskOutcome } from "../protocol/outcome.js";

/** Thrown to unwind a run that has been stopped. It is also the reason on the run's signal. */
class TaskStopped extends Error {
  override name = "TaskStopped";

  constructor(
    readonly code: FailureCode,
    readonly issues: readonly Issue[],
  ) {
    super(`${code}: ${issues[0]?.message}`);
  }
}

/**
 * One run's deadline and record. The first stop decides the outcome, at once, whatever is still under way.
 * Nothing starts after that, and nothing late is used, except to write down what became of a side effect.
 */
export class Run {
  readonly record: Omit<TaskOutcome, "result" | "issues"> = { attempts: [], effects: [] };
  checks: readonly CheckResult[] = [];
  readonly deadline: number;
  readonly #controller = new AbortController();
  #ended = false;
  #finish: (result: TaskResult, issues: readonly Issue[]) => void = () => {};

  constructor(
    private readonly ids: TaskIds,
    private readonly timeoutMs: number,
    private readonly now: Clock | undefined,
  ) {
    this.deadline = timeOn(now) + timeoutMs;
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get time(): number {
    return timeOn(this.now);
  }

  /** Asks the clock too, because no timer fires while synchronous work runs on. */
  get isOver(): boolean {
    return this.#ended || !(this.time < this.deadline);
  }

  /** Settles when `work` gives the task's output or when the run is stopped, whichever is first. */
  start(work: () => Promise<JsonValue>, cancel: AbortSignal | undefined): Promise<TaskOutcome> {
    const onCancel = () => this.stop("CANCELLED", issue("cancelled", "The caller cancelled the task."));
    const timer = setTimeout(() => this.expire(), this.timeoutMs);
    cancel?.addEventListener("abort", onCancel);
    return new Promise<TaskOutcome>((resolve, reject) => {
      this.#finish = (result, issues) => {
        this.#ended = true;
        // Copies, since work that ignores the signal may still come back and write to the record.
        const { review, ...record } = this.record;
        const attempts = record.attempts.map((attempt) => ({ ...attempt }));
        const effects = [...record.effects];
        const outcome: TaskOutcome = { result, issues, ...record, attempts, effects };
        if (review !== undefined && result.status !== "succeeded") {
          outcome.review = { ...review, proposals: review.proposals.slice(effects.length) };
        }
        resolve(outcome);
      };
      if (cancel?.aborted) onCancel();
      else
        work().then((output) => this.#finish({ ...successResult(this.ids, output), checks: this.checks }, []), reject);
    }).finally(() => {
      this.#ended = true;
      clearTimeout(timer);
      cancel?.removeEventListener("abort", onCancel);
    });
  }

  /** Calls out, but only within the run, and gives back only what came within it. */
  async step<T>(call: () => T | Promise<T>): Promise<T> {
    this.throwIfStopped();
    try {
      return await call();
    } finally {
      this.throwIfStopped();
    }
  }

  /** Uses the store as a step of the run. */
  stored<T>(use: () => Promise<T>): Promise<T> {
    return this.step(use).catch(this.storeFailed);
  }

  readonly storeFailed = (error: unknown): never => {
    throw this.stop("STORE_ERROR", issue("store_failed", `The store threw: ${messageOf(error)}`), error);
  };

  throwIfStopped(): void {
    if (!this.#ended && this.isOver) this.expire();
    if (this.#ended) throw this.signal.reason ?? new Error("The task has ended");
  }

  /** Ends the run, unless it has ended. Returns the error to unwind with. */
  stop(code: FailureCode, issues: readonly Issue[], cause?: unknown): TaskStopped {
    const stopped = new TaskStopped(code, issues);
    if (!this.#ended) {
      if (cause !== undefined) this.record.cause = cause;
      this.#finish(stoppedResult(this.ids, code, this.checks), issues);
      this.#controller.abort(stopped);
    }
    return stopped;
  }

  expire(): TaskStopped {
    return this.stop("TIMEOUT", issue("timeout", `The task took longer than ${this.timeoutMs} ms.`));
  }
}

export function stoppedResult(ids: TaskIds, failureCode: FailureCode, checks: readonly CheckResult[]): TaskResult {
  const { taskId, runId, contractVersion } = ids;
  return { taskId, runId, contractVersion, status: STATUS_BY_FAILURE[failureCode], output: null, failureCode, checks };
}
