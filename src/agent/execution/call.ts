import type { Ruling } from "../approval/guard.js";
import { readValue } from "../document.js";
import { issue } from "../issues.js";
import type { Draft, Effect, ToolCall } from "../protocol/outcome.js";
import type { Stored } from "../store/journal.js";
import {
  type CallRecord,
  type ExecutionRecord,
  effectOf,
  idempotencyKeys,
  isInDoubt,
  isRunning,
} from "../store/records.js";
import type { Job } from "../task/admission.js";
import { NoEffectError } from "../task/options.js";
import { prepare, toolFailed } from "../task/tools.js";
import { notApproved, rulingOn } from "./request.js";

const NEVER_STARTED: Stored<CallRecord> = { revision: 0, value: { state: "ready", attempt: 0 } };

/** `rows` are those that the store holds, by index. */
export function callsOf(job: Job, { calls }: Draft, rows: readonly Stored<CallRecord>[]): Call[] {
  const keys = idempotencyKeys(job.journal.executionId, calls);
  return calls.map((call, index) => new Call(job, call, index, keys[index] as string, rows[index]));
}

/** One side effect of a recorded task, as far as this run knows it. It keeps the outcome's `effects` in step. */
export class Call {
  #row = NEVER_STARTED;
  readonly #isSafeToRepeat: boolean;

  constructor(
    private readonly job: Job,
    readonly call: ToolCall,
    private readonly index: number,
    private readonly idempotencyKey: string,
    row: Stored<CallRecord> | undefined,
  ) {
    this.#isSafeToRepeat = job.binding.tools.get(call.tool)?.safeToRepeat === true;
    this.#note(row);
  }

  get isDone(): boolean {
    return this.#row.value.state === "done";
  }

  get mayHaveActed(): boolean {
    return this.#row.value.state !== "ready" && !this.#row.value.noEffect;
  }

  /** Stops the run if the call is under way elsewhere, or if only a person can say whether it may start again. */
  requireStartable(): void {
    const { run } = this.job;
    const { value: record } = this.#row;
    const { time } = run;
    if (isRunning(record, time)) {
      const until = new Date(record.until ?? 0).toISOString();
      throw run.stop("IN_PROGRESS", issue("running", `${this.call.tool} is under way, until ${until} at most.`));
    }
    if (!isInDoubt(record, time) || this.#isSafeToRepeat) return;
    this.#askForSettlement();
    const message = `${this.call.tool} may or may not have acted. Find out, and pass \`unsettled\` to \`settle\`.`;
    throw run.stop("EFFECT_UNKNOWN", issue("unsettled", message));
  }

  /** Returns only once the call is done, here or in another run. */
  async finish(record: ExecutionRecord): Promise<void> {
    for (let retries = this.#isSafeToRepeat ? 1 : 0; !this.isDone; ) {
      const failure = await this.#try(record);
      if (failure === undefined || retries-- > 0) continue;
      if (this.#row.value.noEffect !== true && !this.#isSafeToRepeat) this.#askForSettlement();
      throw toolFailed(this.job, this.call, failure.error);
    }
  }

  /** Claims the call and makes it, or learns what another run has done with it. Gives what the tool threw, if it did. */
  async #try(record: ExecutionRecord): Promise<{ error: unknown } | undefined> {
    const { job, call, index } = this;
    const { run, journal } = job;
    this.requireStartable();
    const start = prepare(job, call);
    run.throwIfStopped();
    const before = this.#row;
    const attempt = before.value.attempt + 1;
    const claim = await this.#write(before, { state: "running", attempt, until: run.deadline });
    if (claim === undefined) return this.#note(await run.stored(() => journal.readCall(index)));

    // The claim took time. The last look at the decision and the clock comes after it, and may give the claim back.
    const giveBack = () => this.#write(claim, before.value);
    let ruling: Ruling | undefined;
    try {
      if (!run.isOver) ruling = await rulingOn(job, record);
    } catch (error) {
      await giveBack();
      return run.storeFailed(error);
    }
    if (ruling === undefined || run.isOver) {
      await giveBack();
      throw run.expire();
    }
    if (!ruling.ok && (record.needsApproval || ruling.code === "rejected")) {
      await giveBack();
      throw notApproved(job, record, ruling);
    }

    const approval = ruling.ok && record.needsApproval ? ruling.approval : undefined;
    if (approval !== undefined) run.record.approval = approval;
    this.#show({ ...call, state: "unknown" });
    let value: unknown;
    try {
      value = await start(this.idempotencyKey);
    } catch (error) {
      // The tool speaks of this start alone. An earlier one may have acted.
      const isCertain = error instanceof NoEffectError && !isInDoubt(before.value, run.time);
      this.#show({ ...call, state: "failed" });
      const failed = await this.#write(claim, {
        state: "failed",
        attempt,
        approval,
        ...(isCertain && { noEffect: true }),
      });
      run.throwIfStopped();
      this.#note(failed ?? (await run.stored(() => journal.readCall(index))));
      return failed && { error };
    }
    this.#show({ ...call, state: "done", value });
    const kept = value === undefined ? undefined : readValue(value);
    const done: CallRecord = { state: "done", attempt, approval, ...(kept?.ok && { value: kept.value }) };
    // A success is a fact, however late it comes. It overrules a settlement, so that the call does not start again.
    for (this.#row = claim; !this.isDone; ) {
      const written = await this.#write(this.#row, done);
      this.#row = written ?? (await journal.readCall(index).catch(run.storeFailed)) ?? NEVER_STARTED;
    }
    return undefined;
  }

  /** Not a step of the run: what became of a claim must be written down even after the run has ended. */
  #write(after: Stored<CallRecord>, value: CallRecord): Promise<Stored<CallRecord> | undefined> {
    return this.job.journal.writeCall(this.index, after.revision, value).catch(this.job.run.storeFailed);
  }

  #note(row = NEVER_STARTED): undefined {
    const { run } = this.job;
    this.#row = row;
    const effect = effectOf(this.call, row.value, run.time);
    if (effect !== undefined) this.#show(effect);
    if (row.value.approval !== undefined) run.record.approval = row.value.approval;
  }

  #show(effect: Effect): void {
    this.job.run.record.effects[this.index] = effect;
  }

  #askForSettlement(): void {
    const { job, index, idempotencyKey, call } = this;
    const { attempt } = this.#row.value;
    job.run.record.unsettled = { executionId: job.journal.executionId, index, attempt, idempotencyKey, ...call };
  }
}
