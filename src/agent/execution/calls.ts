import type { Ruling } from "../approval/guard.js";
import { timeOn } from "../clock.js";
import { readValue } from "../document.js";
import type { Draft, Effect, ToolCall } from "../protocol/outcome.js";
import {
  type CallRecord,
  type ExecutionRecord,
  effectOf,
  idempotencyKeys,
  isInDoubt,
  isRunning,
  unsettledCall,
} from "../store/records.js";
import type { Stored } from "../store/storage.js";
import type { Job } from "../task/admission.js";
import { NoEffectError } from "../task/options.js";
import { issue } from "../task/run.js";
import { prepare, toolFailed } from "../task/tools.js";
import { notApproved } from "./stops.js";
import { rulingOn, stored, storeFailed } from "./store-steps.js";

const NEVER_STARTED: Stored<CallRecord> = { revision: 0, value: { state: "ready", attempt: 0 } };

/** The side effects of one recorded task, as far as this run knows them. It keeps the outcome's `effects` in step. */
export class Calls {
  readonly #rows: Stored<CallRecord>[] = [];

  constructor(
    private readonly job: Job,
    private readonly draft: Draft,
    rows: readonly Stored<CallRecord>[],
  ) {
    rows.forEach((row, index) => void this.#note(index, row));
  }

  /** The index of the first call that is not done, or the number of calls. */
  get next(): number {
    const index = this.draft.calls.findIndex((_, each) => this.#row(each).value.state !== "done");
    return index === -1 ? this.draft.calls.length : index;
  }

  get mayHaveActed(): boolean {
    const { state, noEffect } = this.#row(0).value;
    return state !== "ready" && !noEffect;
  }

  /** Stops the run if this call is under way elsewhere, or if only a person can say whether it may start again. */
  requireStartable(index: number): void {
    const { run, options } = this.job;
    const { value: record } = this.#row(index);
    const time = timeOn(options.now);
    if (isRunning(record, time)) {
      const until = new Date(record.until ?? 0).toISOString();
      throw run.stop(
        "IN_PROGRESS",
        issue("running", `${this.#call(index).tool} is under way, until ${until} at most.`),
      );
    }
    if (!isInDoubt(record, time) || this.#isSafeToRepeat(index)) return;
    this.#askForSettlement(index);
    const message = `${this.#call(index).tool} may or may not have acted. Find out, and pass \`unsettled\` to \`settle\`.`;
    throw run.stop("EFFECT_UNKNOWN", issue("unsettled", message));
  }

  /** Makes each call that is not done, in order. Returns only once all are done, here or in another run. */
  async finish(record: ExecutionRecord): Promise<void> {
    const keys = idempotencyKeys(this.job.journal.executionId, this.draft.calls);
    for (const [index, key] of keys.entries()) {
      let retries = this.#isSafeToRepeat(index) ? 1 : 0;
      while (this.#row(index).value.state !== "done") {
        const failure = await this.#try(index, key, record);
        if (failure === undefined || retries-- > 0) continue;
        if (this.#row(index).value.noEffect !== true && !this.#isSafeToRepeat(index)) this.#askForSettlement(index);
        throw toolFailed(this.job, this.#call(index), failure.error);
      }
    }
  }

  /** Claims a call and makes it, or learns what another run has done with it. Gives what the tool threw, if it did. */
  async #try(index: number, key: string, record: ExecutionRecord): Promise<{ error: unknown } | undefined> {
    const { job } = this;
    const { run, journal } = job;
    this.requireStartable(index);
    const call = this.#call(index);
    const start = prepare(job, call);
    run.throwIfStopped();
    const before = this.#row(index);
    const attempt = before.value.attempt + 1;
    const claim = await this.#write(index, before, { state: "running", attempt, until: run.deadline });
    if (claim === undefined) {
      this.#note(index, await stored(job, () => journal.readCall(index)));
      return undefined;
    }

    // The claim took time. The last look at the decision and the clock comes after it, and may give the claim back.
    const giveBack = () => this.#write(index, claim, before.value);
    let ruling: Ruling | undefined;
    try {
      if (record.needsApproval && !run.isOver) ruling = await rulingOn(job, record);
    } catch (error) {
      await giveBack();
      throw storeFailed(job, error);
    }
    const isOver = run.isOver;
    if (isOver || ruling?.ok === false) {
      await giveBack();
      throw isOver || ruling?.ok !== false ? run.expire() : notApproved(job, record, ruling);
    }

    const approval = ruling?.approval;
    if (approval !== undefined) run.record.approval = approval;
    this.#show(index, { ...call, state: "unknown" });
    let value: unknown;
    try {
      value = await start(key);
    } catch (error) {
      // The tool speaks of this start alone. An earlier one may have acted.
      const isCertain = error instanceof NoEffectError && !isInDoubt(before.value, timeOn(job.options.now));
      const noEffect = isCertain && { noEffect: true as const };
      this.#show(index, { ...call, state: "failed" });
      const failed = await this.#write(index, claim, { state: "failed", attempt, approval, ...noEffect });
      run.throwIfStopped();
      this.#note(index, failed ?? (await stored(job, () => journal.readCall(index))));
      return failed && { error };
    }
    const effect: Effect = { ...call, state: "done", value };
    this.#show(index, effect);
    const kept = value === undefined ? undefined : readValue(value);
    await this.#markDone(index, claim, { state: "done", attempt, approval, ...(kept?.ok && { value: kept.value }) });
    return undefined;
  }

  /** A success is a fact, however late it comes. It overrules a settlement, so that the call does not start again. */
  async #markDone(index: number, claim: Stored<CallRecord>, done: CallRecord): Promise<void> {
    const { job } = this;
    let row = claim;
    while (row.value.state !== "done") {
      row =
        (await this.#write(index, row, done)) ??
        (await job.journal.readCall(index).catch((error) => Promise.reject(storeFailed(job, error)))) ??
        NEVER_STARTED;
    }
    this.#rows[index] = row;
  }

  /** Not a step of the run: what became of a claim must be written down even after the run has ended. */
  async #write(index: number, after: Stored<CallRecord>, value: CallRecord): Promise<Stored<CallRecord> | undefined> {
    try {
      return await this.job.journal.writeCall(index, after.revision, value);
    } catch (error) {
      throw storeFailed(this.job, error);
    }
  }

  #note(index: number, row = NEVER_STARTED): void {
    const { run, options } = this.job;
    this.#rows[index] = row;
    const effect = effectOf(this.#call(index), row.value, timeOn(options.now));
    if (effect !== undefined) this.#show(index, effect);
    if (row.value.approval !== undefined) run.record.approval = row.value.approval;
  }

  #show(index: number, effect: Effect): void {
    this.job.run.record.effects[index] = effect;
  }

  #askForSettlement(index: number): void {
    const { run, journal } = this.job;
    run.record.unsettled = unsettledCall(journal.executionId, this.draft, index, this.#row(index).value);
  }

  #isSafeToRepeat(index: number): boolean {
    return this.job.binding.tools.get(this.#call(index).tool)?.safeToRepeat === true;
  }

  #row(index: number): Stored<CallRecord> {
    return this.#rows[index] ?? NEVER_STARTED;
  }

  #call(index: number): ToolCall {
    return this.draft.calls[index] as ToolCall;
  }
}
