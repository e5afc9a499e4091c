import { afterEach, describe, expect, it, vi } from "vitest";
import { successResult } from "../../src/agent/index.js";
import { TASK_RESULT } from "../../src/agent/protocol/documents.js";
import { contract, fail, mailing, output, routeOf, setUp, task, withoutDueDate } from "./meeting.js";

const complete = successResult(task, output);
const incomplete = successResult(task, withoutDueDate);
const reading = async ({ callTool }) => (await callTool("transcript.read", {})) && complete;

function expectUncalled(...spies) {
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
}

describe("INVALID_INPUT", () => {
  it.each([
    ["input that does not fit", { ...task, input: { transcript: 7 } }, "/input/transcript"],
    ["an unknown version", { ...task, contractVersion: "1.0.0" }, "/contractVersion"],
    ["an unknown type", { ...task, taskType: "other" }, "/taskType"],
    ["a tool that the contract does not allow", { ...task, tools: ["shell"] }, "/tools/0"],
    ["a malformed envelope", { ...task, tenantId: "" }, "/tenantId"],
    ["input that is not JSON", { ...task, input: new Map() }, "/input"],
    ["no task at all", null, ""],
  ])("%s calls nothing", async (_, input, path) => {
    const mayAccess = vi.fn(() => true);
    const { runner, worker, read, send, check } = setUp({ worker: reading, mayAccess });
    const outcome = await runner.run(input);
    expect(routeOf(outcome)).toBe("failed INVALID_INPUT");
    expect(outcome.issues[0].path).toBe(path);
    expect(TASK_RESULT.require(outcome.result).taskId).toBe(input?.taskId ?? "unknown");
    expectUncalled(mayAccess, worker, read, send, check);
  });

  it.each([() => false, () => "yes", async () => {}, fail])("data that the task may not see: %#", async (mayAccess) => {
    const { runner, worker, read } = setUp({ worker: reading, mayAccess });
    expect(routeOf(await runner.run(task))).toBe("failed INVALID_INPUT");
    expectUncalled(worker, read);
  });
});

describe("TOOL_ERROR", () => {
  it.each([
    [false, 1],
    [true, 2],
  ])("with safeToRepeat %s, a failing tool runs %i times", async (safeToRepeat, times) => {
    const { runner, worker, read, check } = setUp({ worker: reading, read: { run: fail, safeToRepeat } });
    expect(routeOf(await runner.run(task))).toBe("needs_review TOOL_ERROR");
    expect(read).toHaveBeenCalledTimes(times);
    expect(worker).toHaveBeenCalledOnce();
    expectUncalled(check);
  });

  it("goes on if the retry works", async () => {
    const { runner, read } = setUp({ worker: reading, read: { safeToRepeat: true } });
    read.mockImplementationOnce(fail);
    expect((await runner.run(task)).result).toMatchObject({ status: "succeeded", output });
  });

  it.each([
    ["outside allowedTools", { policy: { allowedTools: [] } }, task],
    ["outside the task's own set", {}, { ...task, tools: ["mail.send"] }],
    ["given arguments that do not fit", { read: { inputSchema: { required: ["id"] } } }, task],
  ])("a tool %s never runs", async (_, options, input) => {
    const { runner, read, check } = setUp({ worker: reading, ...options });
    expect(routeOf(await runner.run(input))).toBe("needs_review TOOL_ERROR");
    expectUncalled(read, check);
  });

  it.each([
    [
      "catches it",
      (callTool) => callTool("transcript.read", {}).catch(() => callTool("transcript.read", {}).catch(() => {})),
    ],
    ["never waits for it", (callTool) => void callTool("transcript.read", {})],
  ])("a failure counts though the worker %s", async (_, call) => {
    const { runner, read, send } = setUp({
      read: { run: () => new Promise((_, reject) => setImmediate(reject)) },
      async worker(request) {
        const result = await mailing("a")(request);
        await call(request.callTool);
        return result;
      },
    });
    expect(routeOf(await runner.run(task))).toBe("needs_review TOOL_ERROR");
    expect(read).toHaveBeenCalledOnce();
    expectUncalled(send);
  });
});

describe("TIMEOUT", () => {
  afterEach(() => vi.useRealTimers());

  it("aborts the work, and ignores what comes late", async () => {
    vi.useFakeTimers();
    const { runner, worker, read, send, check } = setUp({
      async worker(request) {
        await mailing("a")(request);
        await new Promise((resolve) => setTimeout(resolve, 40_000));
        request.callTool("transcript.read", {});
        return complete;
      },
    });
    const pending = runner.run(task);
    await vi.advanceTimersByTimeAsync(30_000);
    expect(routeOf(await pending)).toBe("needs_review TIMEOUT");
    expect(worker.mock.calls[0][0].signal.aborted).toBe(true);
    await vi.runAllTimersAsync();
    expectUncalled(read, send, check);
  });

  it.each(["mayAccess", "diagnostics"])("holds for a %s that never answers", async (hook) => {
    vi.useFakeTimers();
    const pending = setUp({ worker: () => incomplete, [hook]: () => new Promise(() => {}) }).runner.run(task);
    await vi.runAllTimersAsync();
    expect(routeOf(await pending)).toBe("needs_review TIMEOUT");
  });

  it("holds for work that gave no timer a chance to fire", async () => {
    let time = 0;
    function worker() {
      time += 30_000;
      return complete;
    }
    const { runner, check } = setUp({ now: () => time, worker });
    expect(routeOf(await runner.run(task))).toBe("needs_review TIMEOUT");
    expectUncalled(check);
  });

  it("leaves no timer behind, and no tool within the worker's reach", async () => {
    vi.useFakeTimers();
    const { runner, worker, read } = setUp();
    expect(routeOf(await runner.run(task))).toBe("succeeded null");
    expect(vi.getTimerCount()).toBe(0);
    await expect(worker.mock.calls[0][0].callTool("transcript.read", {})).rejects.toThrow("has ended");
    expectUncalled(read);
  });
});

describe("RESULT_SHAPE_INVALID", () => {
  it.each([{ ...complete, status: "done" }, { ...complete, taskId: "task-2" }, "Sure!", undefined])(
    "is not repaired: %#",
    async (result) => {
      const { runner, worker, check } = setUp({ policy: { reversible: true }, worker: () => result });
      expect(routeOf(await runner.run(task))).toBe("failed RESULT_SHAPE_INVALID");
      expect(worker).toHaveBeenCalledOnce();
      expectUncalled(check);
    },
  );
});

describe("OUTPUT_SCHEMA_INVALID", () => {
  it.each([
    [{ maxAttempts: 5 }, 1],
    [{ reversible: true, maxAttempts: 1 }, 1],
    [{ reversible: true, maxAttempts: 5 }, 2],
  ])("under %o the worker is called %i times", async (policy, times) => {
    const diagnostics = vi.fn(fail);
    const { runner, worker, send, check } = setUp({
      policy,
      diagnostics,
      worker: async (request) => (await mailing("a")(request)) && incomplete,
    });
    const outcome = await runner.run(task);
    expect(routeOf(outcome)).toBe("needs_review OUTPUT_SCHEMA_INVALID");
    expect(worker).toHaveBeenCalledTimes(times);
    expect(outcome.attempts.map(({ diagnosticsError }) => diagnosticsError.message)).toEqual(Array(times).fill("boom"));
    expect(diagnostics.mock.calls[0][0].raw).toBe(incomplete);
    expectUncalled(send, check);
  });

  it("a repair gets the issues, and only its own proposals count", async () => {
    const { runner, worker, send } = setUp({ policy: { reversible: true }, worker: mailing("second") });
    worker.mockImplementationOnce(async (request) => (await mailing("first")(request)) && incomplete);
    expect(routeOf(await runner.run(task))).toBe("succeeded null");
    expect(worker.mock.calls[1][0]).toMatchObject({ attempt: 2, issues: [{ code: "required" }] });
    expect(send.mock.calls.map(([args]) => args)).toEqual([{ to: "second" }]);
  });

  it.each(["approved", "none"])(
    "a repair does not hide what the first attempt asked for: %s",
    async (sideEffectMode) => {
      const route = "needs_review APPROVAL_REQUIRED";
      const { runner, worker, send } = setUp({ policy: { reversible: true, sideEffectMode } });
      worker.mockImplementationOnce(async (request) => (await mailing("first")(request)) && incomplete);
      const outcome = await runner.run(task);
      expect([routeOf(outcome), outcome.discarded]).toEqual([
        route,
        [{ tool: "mail.send", arguments: { to: "first" } }],
      ]);
      expectUncalled(send);
    },
  );
});

describe("ACCEPTANCE_CHECK_FAILED", () => {
  const edit = ({ output }) => output.actions.push("x") > 0;
  it.each([() => false, () => ({ passed: "yes" }), () => {}, fail, edit])(
    "holds the output: %#",
    async (human_review) => {
      const { runner, worker, send } = setUp({
        policy: { reversible: true },
        worker: mailing("a"),
        checks: { human_review },
      });
      const outcome = await runner.run(task);
      expect(routeOf(outcome)).toBe("needs_review ACCEPTANCE_CHECK_FAILED");
      expect(outcome.result).toMatchObject({
        output: null,
        checks: [{ passed: true }, { id: "human_review", passed: false }],
      });
      expect(outcome.review.output).toEqual(output);
      expect(outcome.approvalRequest).toBeUndefined();
      expect(worker).toHaveBeenCalledOnce();
      expectUncalled(send);
    },
  );

  it("a warning is only recorded, and the worker's own checks are not", async () => {
    const { runner } = setUp({
      acceptance: [{ id: "tone", severity: "warn", check: "Polite." }],
      checks: { tone: () => ({ passed: false, message: "curt" }) },
      worker: () => ({ ...complete, checks: [{ id: "tone", passed: true }] }),
    });
    const checks = [{ id: "tone", severity: "warn", passed: false, message: "curt" }];
    expect((await runner.run(task)).result).toEqual({ ...complete, checks });
  });
});

describe("APPROVAL_REQUIRED", () => {
  it.each([
    { sideEffectMode: "proposal" },
    { sideEffectMode: "none" },
    { highImpact: true },
    { approverRole: "chair" },
  ])("under %o a side effect stays a proposal", async (policy) => {
    const { runner, send } = setUp({ policy, worker: mailing("a") });
    const outcome = await runner.run(task);
    expect(routeOf(outcome)).toBe("needs_review APPROVAL_REQUIRED");
    expect(outcome.review.proposals).toMatchObject([{ tool: "mail.send", arguments: { to: "a" }, tenantId: "acme" }]);
    expectUncalled(send);
  });

  it.each([
    [{ sideEffectMode: "none" }, "succeeded null"],
    [{ sideEffectMode: "none", highImpact: true }, "needs_review APPROVAL_REQUIRED"],
    [{ unattended: false }, "succeeded null"],
    [contract.policy, "needs_review APPROVAL_REQUIRED"],
  ])("with no side effect, %o gives %s", async (policy, route) => {
    expect(routeOf(await setUp({ policy, worker: reading }).runner.run(task))).toBe(route);
  });
});

describe("beside the table", () => {
  it.each(["failed", "needs_review"])("a worker's own %s result is not repaired", async (status) => {
    const own = { ...incomplete, status, failureCode: "NO_AUDIO" };
    const { runner, worker, send, check } = setUp({
      policy: { reversible: true },
      worker: async (request) => (await mailing("a")(request)) && own,
    });
    expect(await runner.run(task)).toMatchObject({ result: { status }, discarded: [{ tool: "mail.send" }] });
    expect(worker).toHaveBeenCalledOnce();
    expectUncalled(send, check);
  });

  it("a worker that throws fails the task", async () => {
    const outcome = await setUp({ worker: () => Promise.reject(Object.create(null)) }).runner.run(task);
    expect(routeOf(outcome)).toBe("failed WORKER_ERROR");
  });

  it("the caller can cancel, before the run or during it", async () => {
    const controller = new AbortController();
    const { runner, worker, check } = setUp({ worker: () => controller.abort() ?? complete });
    expect(routeOf(await runner.run(task, controller))).toBe("needs_review CANCELLED");
    expect(routeOf(await runner.run(task, controller))).toBe("needs_review CANCELLED");
    expect(worker).toHaveBeenCalledOnce();
    expectUncalled(check);
  });
});
