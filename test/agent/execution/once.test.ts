import { describe, expect, it } from "vitest";
import { ExecutionStore, executeApproved, NoEffectError, postgresStore } from "../../../src/agent/index.js";
import { MemoryStorage } from "../../../src/agent/store/memory.js";
import { fail } from "../meeting.js";
import { approvedPayout, codeOf, output, payout, statesOf, task } from "../payout.js";

const never = () => new Promise(() => {});
const idle = () => new Promise(setImmediate);
const unattended = { unattended: true };

/** A store that awaits `before(row)` ahead of each write. */
function watched(before, storage = new MemoryStorage()) {
  const put = async (row) => {
    await before(row);
    return storage.put(row);
  };
  return new ExecutionStore({ get: (key) => storage.get(key), list: (...args) => storage.list(...args), put });
}
const isClaim = (row, index = 0) => row.key.endsWith(`/${index}`) && row.value.includes('"running"');

describe("approval", () => {
  it("is needed by default, and not by an unattended task", async () => {
    const [plain, alone] = [payout(), payout({ policy: unattended })];
    expect([codeOf(await plain.runner.run(task)), plain.counts()]).toEqual(["APPROVAL_REQUIRED", [0, 0]]);
    expect([codeOf(await alone.runner.run(task)), alone.counts()]).toEqual(["succeeded", [1, 1]]);
  });

  it.each([{ highImpact: true }, { approverRole: "finance" }])("cannot be both waived and asked for: %o", (policy) => {
    expect(() => payout({ policy: { ...unattended, ...policy } })).toThrow('"unattended" asks no one');
  });

  it("gives three results for pending, rejected and done", async () => {
    const { runner, decide, clock } = payout();
    const { approvalRequest } = await runner.run(task);
    const codes = [codeOf(await runner.resume(approvalRequest))];
    for (const decision of ["rejected", "approved"]) {
      clock.time++;
      await decide(approvalRequest, { decision });
      codes.push(codeOf(await runner.resume(approvalRequest)));
    }
    expect(codes).toEqual(["APPROVAL_REQUIRED", "APPROVAL_REJECTED", "succeeded"]);
  });

  it.each([
    ["older", { now: () => 5 }],
    ["of the same instant", { now: () => 10 }],
    ["later, but from another role", { now: () => 15, role: "guest" }],
  ])("that arrives after a rejection loses if it is %s", async (_, changes) => {
    const { runner, decide, counts } = payout({ policy: { approverRole: "finance" }, clock: { time: 20 } });
    const { approvalRequest } = await runner.run(task);
    await decide(approvalRequest, { decision: "rejected", now: () => 10 });
    await decide(approvalRequest, { role: "finance", ...changes });
    expect([codeOf(await runner.resume(approvalRequest)), counts()]).toEqual(["APPROVAL_REJECTED", [0, 0]]);
  });

  it.each([
    ["pending", undefined, "APPROVAL_REQUIRED"],
    ["rejected", "rejected", "APPROVAL_REJECTED"],
  ])("is not lifted from a %s task by making its contract unattended", async (_, decision, code) => {
    const { runner, approvals, decide } = payout();
    const { approvalRequest } = await runner.run(task);
    if (decision) await decide(approvalRequest, { decision });
    const later = payout({ approvals, policy: unattended });
    expect([codeOf(await later.runner.run(task)), later.counts()]).toEqual([code, [0, 0]]);
  });

  it("can be withdrawn between two calls, and a new one goes on from there", async () => {
    const { runner, request, pay, decide, clock, counts } = await approvedPayout();
    pay.mockImplementation(() => decide(request, { decision: "rejected" }));
    const stopped = await runner.resume(request);
    expect([codeOf(stopped), statesOf(stopped), counts()]).toEqual(["APPROVAL_REJECTED", ["done"], [1, 0]]);
    clock.time++;
    await decide(request);
    expect([codeOf(await runner.resume(request)), counts()]).toEqual(["succeeded", [1, 1]]);
  });

  it("is not needed to reject an unattended task between two calls", async () => {
    const { runner, approvals, pay, decide, counts } = payout({ policy: unattended });
    pay.mockImplementation(async () => {
      const [{ approvalRequest }] = await approvals.unfinished();
      await decide(approvalRequest, { decision: "rejected" });
    });
    expect([codeOf(await runner.run(task)), counts()]).toEqual(["APPROVAL_REJECTED", [1, 0]]);
  });

  it("is not spent if the deadline passes during the claim", async () => {
    const clock = { time: 0 };
    const approvals = watched((row) => isClaim(row) && clock.time === 0 && Object.assign(clock, { time: 5000 }));
    const { runner, request, counts } = await approvedPayout({ approvals, clock });
    const late = await runner.resume(request);
    expect([codeOf(late), late.effects, counts()]).toEqual(["TIMEOUT", [], [0, 0]]);
    expect([codeOf(await runner.resume(request)), counts()]).toEqual(["succeeded", [1, 1]]);
  });

  it("is not spent if the run is cancelled during the claim", async () => {
    const controller = new AbortController();
    const { runner, request, counts } = await approvedPayout({
      approvals: watched((row) => isClaim(row) && controller.abort()),
    });
    expect(codeOf(await runner.resume(request, { signal: controller.signal }))).toBe("CANCELLED");
    await idle();
    expect([codeOf(await runner.resume(request)), counts()]).toEqual(["succeeded", [1, 1]]);
  });
});

describe("a second delivery", () => {
  it("of the task, the approval or the resumption gives the recorded outcome", async () => {
    const { runner, decide, worker, counts, clock } = payout();
    const first = await runner.run(task);
    expect(await runner.run(task)).toEqual(first);
    await decide(first.approvalRequest);
    const done = await runner.resume(first.approvalRequest);
    expect(done).toMatchObject({ result: { output }, effects: [{ value: "tx-1" }, { state: "done" }] });
    clock.time++;
    await decide(first.approvalRequest);
    expect(await runner.run(JSON.stringify(task))).toEqual(done);
    expect(await runner.resume(first.approvalRequest)).toEqual(done);
    expect(await runner.resume(first.executionId)).toEqual(done);
    expect([counts(), worker.mock.calls.length]).toEqual([[1, 1], 1]);
  });

  it("of an unattended task runs nothing twice, also at once, and so it needs a store", async () => {
    expect(() => payout({ policy: unattended, approvals: undefined })).toThrow("needs a store");
    const { runner, counts } = payout({ policy: unattended });
    await Promise.all([runner.run(task), runner.run(task), runner.run(task)]);
    expect([codeOf(await runner.run(task)), counts()]).toEqual(["succeeded", [1, 1]]);
  });

  it("with another input is refused, and under another tenant, run or task is new", async () => {
    const { runner, pay } = payout({ policy: unattended });
    await runner.run(task);
    const other = await runner.run({ ...task, input: { cents: 600 } });
    expect([codeOf(other), other.effects]).toEqual(["TASK_CONFLICT", []]);
    for (const key of ["tenantId", "runId", "taskId"]) await runner.run({ ...task, [key]: "other" });
    expect(new Set(pay.mock.calls.map(([, { idempotencyKey }]) => idempotencyKey)).size).toBe(4);
  });

  it("shows nothing to a caller who may not see the task", async () => {
    const { runner, approvals } = payout({ policy: unattended });
    const { executionId } = await runner.run(task);
    const refused = { result: { failureCode: "INVALID_INPUT", output: null }, effects: [] };
    expect(await payout({ approvals, mayAccess: () => false }).runner.run(task)).toMatchObject(refused);
    for (const again of [runner.run(task, { tenantId: "other" }), runner.resume(executionId, { tenantId: "other" })]) {
      expect(await again).toMatchObject(refused);
    }
  });
});

describe("when mail fails after pay", () => {
  it("resume goes on from mail, with the same key, if it is safe to repeat", async () => {
    const { runner, request, mail, counts } = await approvedPayout({ mail: { safeToRepeat: true } });
    mail.mockImplementationOnce(fail).mockImplementationOnce(fail);
    const failed = await runner.resume(request);
    expect([codeOf(failed), statesOf(failed), failed.unsettled]).toEqual(["TOOL_ERROR", ["done", "failed"], undefined]);
    expect([codeOf(await runner.resume(request)), counts()]).toEqual(["succeeded", [1, 3]]);
    expect(new Set(mail.mock.calls.map(([, { idempotencyKey }]) => idempotencyKey)).size).toBe(1);
  });

  it("resume goes on from mail if it said that it did nothing, whatever the checks would say by now", async () => {
    const acceptance = [{ id: "unpaid", severity: "block", check: "Nothing has been paid." }];
    const checks = { unpaid: () => counts()[0] === 0 };
    const { runner, decide, mail, counts } = payout({ contract: { acceptance }, checks });
    const { approvalRequest } = await runner.run(task);
    await decide(approvalRequest);
    mail.mockRejectedValueOnce(new NoEffectError("The server is down"));
    expect(codeOf(await runner.resume(approvalRequest))).toBe("TOOL_ERROR");
    expect([codeOf(await runner.resume(approvalRequest)), counts()]).toEqual(["succeeded", [1, 2]]);
  });

  it("otherwise a person settles it, and a repeated settlement permits nothing more", async () => {
    const { runner, request, counts } = await approvedPayout({
      mail: { run: fail },
      policy: { approverRole: "finance" },
    });
    const { unsettled } = await runner.resume(request);
    expect(await runner.resume(request)).toMatchObject({ result: { failureCode: "EFFECT_UNKNOWN" }, unsettled });
    const settlement = { happened: false, by: "user-2", role: "finance" };
    expect((await runner.settle(unsettled, { ...settlement, role: undefined })).code).toBe("wrong_role");
    expect(await runner.settle(unsettled, settlement)).toEqual({ ok: true });
    const second = await runner.resume(request);
    expect((await runner.settle(unsettled, settlement)).code).toBe("already_settled");
    await runner.settle(second.unsettled, { ...settlement, happened: true, value: "id-7" });
    const done = await runner.resume(request);
    expect([codeOf(done), counts()]).toEqual(["succeeded", [1, 2]]);
    expect(done.effects[1]).toMatchObject({ state: "done", value: "id-7", settledBy: "user-2" });
  });
});

describe("after a process dies", () => {
  /** Leaves a run hanging at a write, as a killed process does, and gives a new runner on the same storage. */
  async function killedAt(isFatal, options) {
    const storage = new MemoryStorage();
    const controller = new AbortController();
    const approvals = watched((row) => isFatal(row) && (controller.abort() ?? never()), storage);
    const dead = await approvedPayout({ approvals, ...options });
    await dead.runner.resume(dead.request, { signal: controller.signal });
    return { ...payout({ approvals: new ExecutionStore(storage), ...options }), request: dead.request };
  }
  const afterPay = (row) => row.key.endsWith("/0") && row.value.includes('"done"');

  it.each([
    ["before the calls", (row) => isClaim(row, 0), [], [1, 1]],
    ["between them", (row) => isClaim(row, 1), ["done"], [0, 1]],
    ["after them", (row) => row.key.startsWith("task/") && row.revision > 1, ["done", "done"], [0, 0]],
  ])("%s, the store says what ran, and resume does the rest", async (_, isFatal, states, rest) => {
    const { runner, approvals, counts } = await killedAt(isFatal);
    const [execution] = await approvals.unfinished({ now: () => 0 });
    expect([execution.state, statesOf(execution)]).toEqual(["ready", states]);
    expect([codeOf(await runner.resume(execution.executionId)), counts()]).toEqual(["succeeded", rest]);
    expect(await approvals.unfinished()).toEqual([]);
  });

  it("during a call, that call is under way until its deadline, and then unknown", async () => {
    const { runner, request, clock, counts } = await killedAt(afterPay);
    const early = await runner.resume(request);
    expect([codeOf(early), statesOf(early)]).toEqual(["IN_PROGRESS", ["running"]]);
    const settlement = { happened: true, by: "user-2" };
    expect((await runner.settle({ executionId: early.executionId, index: 0, attempt: 1 }, settlement)).code).toBe(
      "running",
    );
    clock.time = 5000;
    const late = await runner.resume(request);
    expect([codeOf(late), statesOf(late), late.unsettled.tool]).toEqual(["EFFECT_UNKNOWN", ["unknown"], "pay"]);
    await runner.settle(late.unsettled, settlement);
    expect([codeOf(await runner.resume(request)), counts()]).toEqual(["succeeded", [0, 1]]);
  });

  it("during a call that is safe to repeat, it is repeated", async () => {
    const { runner, request, clock, counts } = await killedAt(afterPay, { pay: { safeToRepeat: true } });
    clock.time = 5000;
    expect([codeOf(await runner.resume(request)), counts()]).toEqual(["succeeded", [1, 1]]);
  });

  it("or only seems to, its late success overrules a settlement", async () => {
    let answer = () => {};
    const pay = { run: () => new Promise((resolve) => (answer = resolve)) };
    const { runner, request, clock, counts } = await approvedPayout({ pay });
    const slow = runner.resume(request);
    await idle();
    clock.time = 5000;
    await runner.settle((await runner.resume(request)).unsettled, { happened: false, by: "user-2" });
    answer("tx-1");
    expect(codeOf(await slow)).toBe("TIMEOUT");
    expect([codeOf(await runner.resume(request)), counts()]).toEqual(["succeeded", [1, 1]]);
  });
});

describe("a proposal", () => {
  const policy = { sideEffectMode: "proposal", approverRole: "finance" };

  it("is bound to its task, its run and its role, and is executed once", async () => {
    const { runner, approvals, decide, clock } = payout({ policy });
    const proposalOf = async (changes) => (await runner.run({ ...task, ...changes })).review.proposals[0];
    const execute = async (action, role) =>
      (await executeApproved(action, () => {}, { store: approvals, now: () => clock.time, role })).code ?? "executed";
    const ours = await proposalOf();
    for (const key of ["taskId", "runId"]) await decide(await proposalOf({ [key]: "other" }), { role: "finance" });
    expect(await execute(ours)).toBe("not_approved");
    await decide(ours, { role: "support" });
    expect([await execute(ours), await execute(ours, "support")]).toEqual(["wrong_role", "wrong_role"]);
    for (const expected of ["executed", "already_used"]) {
      clock.time++;
      await decide(ours, { role: "finance" });
      expect(await execute(await proposalOf())).toBe(expected);
    }
  });

  it("stays one after its contract has become unattended", async () => {
    const { runner, approvals } = payout({ policy });
    const { review } = await runner.run(task);
    const later = payout({ approvals, policy: unattended });
    expect([(await later.runner.run(task)).review, later.counts()]).toEqual([review, [0, 0]]);
  });
});

describe("what a record knows", () => {
  it("keeps an earlier start in doubt when a later one has no effect", async () => {
    const errors = [new Error("Timed out"), new NoEffectError("Offline")];
    const pay = { safeToRepeat: true, run: () => Promise.reject(errors.shift()) };
    const { runner, request, approvals } = await approvedPayout({ pay });
    await runner.resume(request);
    const stricter = payout({ approvals });
    expect([codeOf(await stricter.runner.resume(request)), stricter.counts()]).toEqual(["EFFECT_UNKNOWN", [0, 0]]);
  });

  it("is looked up by its id within the deadline and the signal", async () => {
    const approvals = new ExecutionStore({ get: never });
    const resume = (timeoutMs, signal) =>
      payout({ approvals, policy: { timeoutMs } }).runner.resume("0".repeat(48), { signal });
    expect(codeOf(await resume(5))).toBe("TIMEOUT");
    expect(codeOf(await resume(60_000, AbortSignal.timeout(5)))).toBe("CANCELLED");
  });

  it("is never written in a PostgreSQL transaction", async () => {
    let status = "I";
    const approvals = await postgresStore({ query: async () => ({ rows: [] }), getTransactionStatus: () => status });
    status = "T";
    const { result, cause } = await payout({ approvals, policy: unattended }).runner.run(task);
    expect([result.failureCode, cause.message]).toEqual(["STORE_ERROR", expect.stringContaining("in a transaction")]);
  });
});
