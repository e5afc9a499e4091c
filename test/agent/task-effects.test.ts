import { describe, expect, it } from "vitest";
import { createApproval, ExecutionStore, successResult } from "../../src/agent/index.js";
import { fail, mailing, output, routeOf, setUp, task } from "./meeting.js";

const policy = { highImpact: true, approverRole: "chair" };
const decision = { approver: "user-1", role: "chair", decision: "approved", validForMs: 60_000 };

async function approved(options = {}, changes = {}) {
  const all = setUp({ policy, worker: mailing("a", "b"), ...options });
  const { approvalRequest: request } = await all.runner.run(task);
  all.approvals.record(createApproval(request, { ...decision, ...changes }));
  return { ...all, request: structuredClone(request) };
}

describe("side effects", () => {
  it("run after the checks, with the arguments as they were when proposed", async () => {
    const { runner, send, check } = setUp({
      async worker({ callTool }) {
        const args = { to: "a" };
        const answer = callTool("mail.send", args);
        args.to = "everyone";
        expect(await answer).toEqual({ proposed: true });
        return successResult(task, output);
      },
    });
    const { effects } = await runner.run(task);
    expect(effects).toEqual([{ tool: "mail.send", arguments: { to: "a" }, state: "done", value: "sent" }]);
    expect(send).toHaveBeenCalledAfter(check);
  });

  it.each([
    [{ unattended: true }, "succeeded null", 1],
    [{ unattended: false }, "needs_review APPROVAL_REQUIRED", 0],
    [{ highImpact: true }, "needs_review APPROVAL_REQUIRED", 0],
    [{ approverRole: "chair" }, "needs_review APPROVAL_REQUIRED", 0],
  ])("wait for a person just where the policy asks for one: %o", async (policy, route, sent) => {
    const { runner, send } = setUp({ policy, worker: mailing("a") });
    expect([routeOf(await runner.run(task)), send.mock.calls.length]).toEqual([route, sent]);
  });

  it("have no runner if its access check is misspelt", () => {
    expect(() => setUp({ canAccess: () => false })).toThrow('no setting "canAccess"');
  });

  it("stop at the first failure, and say how far they got", async () => {
    const { runner, send } = setUp({ worker: mailing("a", "b", "c"), send: { run: ({ to }) => to === "a" || fail() } });
    const outcome = await runner.run(task);
    expect(routeOf(outcome)).toBe("needs_review TOOL_ERROR");
    expect(outcome.effects.map(({ state }) => state)).toEqual(["done", "failed"]);
    expect(outcome).toMatchObject({ cause: new Error("boom"), review: { proposals: [{ arguments: { to: "c" } }] } });
    expect(send).toHaveBeenCalledTimes(2);
  });

  it("are retried with the original arguments", async () => {
    const { runner, send } = setUp({ worker: mailing("a"), send: { safeToRepeat: true } });
    send.mockImplementationOnce((args) => Object.assign(args, { to: "everyone" }) && fail());
    expect(routeOf(await runner.run(task))).toBe("succeeded null");
    expect(send.mock.calls[1][0]).toEqual({ to: "a" });
  });

  it("stay unknown if the run ends first, and no later one starts", async () => {
    const controller = new AbortController();
    const { runner, send } = setUp({ worker: mailing("a", "b"), send: { run: async () => controller.abort() } });
    const outcome = await runner.run(task, controller);
    await new Promise(setImmediate);
    expect(outcome.effects.map(({ state }) => state)).toEqual(["unknown"]);
    expect(send).toHaveBeenCalledOnce();
  });
});

describe("resume", () => {
  it("executes once, from stored text, and calls no worker", async () => {
    const { runner, request, worker, send } = await approved();
    const outcomes = await Promise.all([1, 2, 3].map(() => runner.resume(JSON.stringify(request))));
    expect(outcomes.map(routeOf)).toEqual(["succeeded null", ...Array(2).fill("needs_review IN_PROGRESS")]);
    expect(outcomes[0]).toMatchObject({ result: { output }, approval: { approver: "user-1" } });
    expect(send.mock.calls.map(([{ to }]) => to)).toEqual(["a", "b"]);
    expect(worker).toHaveBeenCalledOnce();
  });

  it.each([
    ["an argument", ({ calls }) => Object.assign(calls[1].arguments, { to: "c" })],
    ["the order of calls", ({ calls }) => calls.reverse()],
    ["the output", (draft) => Object.assign(draft.output, { summary: "Other" })],
    ["the tenant", (draft) => Object.assign(draft.task, { tenantId: "other" })],
    ["the task", (draft) => Object.assign(draft.task, { taskId: "task-2" })],
  ])("does nothing after a change to %s", async (_, change) => {
    const { runner, request, send } = await approved();
    change(request.arguments);
    expect(routeOf(await runner.resume(request))).toMatch(/TASK_CONFLICT|APPROVAL_REQUIRED/);
    expect(send).not.toHaveBeenCalled();
  });

  it.each(["schemaVersion", "tenantId", "policyVersion"])("does nothing if the request's %s is edited", async (key) => {
    const { runner, request, send } = await approved();
    const outcome = await runner.resume({ ...request, [key]: "other" });
    expect(outcome).toMatchObject({ issues: [{ code: "stale_request" }], approvalRequest: request });
    expect(send).not.toHaveBeenCalled();
  });

  it("works by a clock that gives dates", async () => {
    const now = () => new Date(0);
    const { runner, request } = await approved({ now }, { now });
    expect((await runner.resume(request)).approval.expiresAt).toBe("1970-01-01T00:01:00.000Z");
  });

  it.each([
    ["rejected", { decision: "rejected" }],
    ["wrong_role", { role: "guest" }],
    ["expired", { now: () => 0 }],
  ])("does nothing if the approval is %s", async (code, changes) => {
    const { runner, request, send } = await approved({}, changes);
    expect((await runner.resume(request)).issues).toMatchObject([{ code }]);
    expect(send).not.toHaveBeenCalled();
  });

  it.each([
    [{ policyVersion: "2" }, "APPROVAL_REQUIRED"],
    [{ policy: { ...policy, timeoutMs: 9999 } }, "APPROVAL_REQUIRED"],
    [{ policy: {} }, "APPROVAL_REQUIRED"],
    [{ policy: { ...policy, sideEffectMode: "proposal" } }, "APPROVAL_REQUIRED"],
    [{ approvals: new ExecutionStore({ get: fail }) }, "STORE_ERROR"],
    [{ approvals: undefined }, "APPROVAL_REQUIRED"],
    [{ policy: { ...policy, allowedTools: [] } }, "TOOL_ERROR"],
    [{ mayAccess: () => false }, "INVALID_INPUT"],
    [{ checks: { human_review: () => false } }, "ACCEPTANCE_CHECK_FAILED"],
  ])("passes every gate as it now stands, and keeps the approval unused: %o", async (changes, code) => {
    const { runner, request, approvals } = await approved();
    const later = setUp({ policy, approvals, ...changes });
    expect((await later.runner.resume(request)).result.failureCode).toBe(code);
    expect(later.send).not.toHaveBeenCalled();
    expect(routeOf(await runner.resume(request))).toBe("succeeded null");
  });

  it("refuses a malformed request, and an output that no longer fits", async () => {
    const { runner, request } = await approved();
    expect(routeOf(await runner.resume(task))).toBe("failed INVALID_INPUT");
    request.arguments.output = {};
    const other = setUp({ policy });
    await other.approvals.record(createApproval(request, decision));
    expect(routeOf(await other.runner.resume(request))).toBe("needs_review OUTPUT_SCHEMA_INVALID");
  });

  it("records a request that its store has never seen, but only once it is approved", async () => {
    const { request } = await approved();
    const { runner, approvals, send } = setUp({ policy });
    expect(await runner.resume(request)).not.toHaveProperty("executionId");
    await approvals.record(createApproval(request, decision));
    await Promise.all([runner.resume(request), runner.resume(request)]);
    expect([routeOf(await runner.run(task)), send.mock.calls.length]).toEqual(["succeeded null", 2]);
  });
});
