import { describe, expect, it, vi } from "vitest";
import { z } from "zod4";
import { successResult, toMcpTool } from "../../src/agent/index.js";
import { codeOf, output, payAndMail, payout, task } from "./payout.js";

const policy = { unattended: true, reversible: true };
const done = successResult(task, output);
const calling =
  (name, args, result = done) =>
  async ({ callTool }) =>
    (await callTool(name, args)) && result;

describe("a doubtful draft waits for a person, even unattended", () => {
  it("if a call is repeated, and then pays once", async () => {
    const answers = [];
    async function worker({ callTool }) {
      for (const _ of [1, 2]) answers.push(await callTool("pay", { cents: 500 }));
      return done;
    }
    const proposal = await payout({ policy: { sideEffectMode: "proposal" }, worker }).runner.run(task);
    expect([proposal.issues[1].code, proposal.review.proposals.length]).toEqual(["call_repeated", 1]);
    const { runner, decide, counts } = payout({ policy, worker });
    const { issues, approvalRequest } = await runner.run(task);
    expect(answers.slice(2)).toEqual([{ proposed: true }, { proposed: true, repeated: true }]);
    expect([issues[1].code, approvalRequest.arguments.repeated.length, counts()]).toEqual(["call_repeated", 1, [0, 0]]);
    await decide(approvalRequest);
    expect([codeOf(await runner.resume(JSON.stringify(approvalRequest))), counts()]).toEqual(["succeeded", [1, 0]]);
  });

  it.each([
    ["a bad output", calling("pay", { cents: 500 }, successResult(task, {}))],
    ["bad arguments", calling("pay", { cents: "500" })],
  ])("if the repair of %s leaves a call out", async (_, first) => {
    const { runner, worker } = payout({ policy, worker: () => done });
    worker.mockImplementationOnce(first);
    const outcome = await runner.run(task);
    expect([codeOf(outcome), outcome.issues[1].code]).toEqual(["APPROVAL_REQUIRED", "call_omitted"]);
    expect(outcome.approvalRequest.arguments.omitted).toMatchObject([{ tool: "pay" }]);
    expect(worker.mock.calls[1][0].discarded).toMatchObject([{ tool: "pay" }]);
  });
});

describe("repair", () => {
  const cut = JSON.stringify(done).slice(0, -20);
  it.each([
    ["a result that was cut", () => cut, "RESULT_SHAPE_INVALID"],
    ["a reply that the worker could not parse", () => JSON.parse(cut), "WORKER_ERROR"],
    ["a bad argument", calling("pay", { cents: "500" }), "TOOL_ERROR"],
    ["a bad argument that the worker ignores", (request) => void request.callTool("pay", {}) || done, "TOOL_ERROR"],
    ["an invented id", () => successResult(task, { ...output, evidenceId: "x" }), "SEMANTIC_CHECK_FAILED"],
  ])("is asked for %s, within the budget", async (_, bad, code) => {
    const { runner, worker, counts } = payout({ policy });
    worker.mockImplementationOnce(bad);
    expect([codeOf(await runner.run(task)), counts()]).toEqual(["succeeded", [1, 1]]);
    expect(worker.mock.calls[1][0].issues).toHaveLength(1);
    for (const [changes, calls] of [
      [{}, 2],
      [{ maxAttempts: 1 }, 1],
      [{ reversible: false }, 1],
    ]) {
      const stubborn = payout({ policy: { ...policy, ...changes }, worker: bad });
      expect([codeOf(await stubborn.runner.run(task)), stubborn.worker.mock.calls.length]).toEqual([code, calls]);
    }
  });

  it.each(["I cannot help with that.", null, successResult(task, null)])(
    "is not asked for a refusal: %j",
    async (reply) => {
      const { runner, worker } = payout({ policy, worker: () => reply });
      expect([codeOf(await runner.run(task)), worker.mock.calls.length]).toEqual([
        expect.stringMatching(/_INVALID$/),
        1,
      ]);
    },
  );
});

describe("the result", () => {
  it.each(["block", "warn"])("holds no text that a %s check threw", async (severity) => {
    const error = new Error("postgres://app:hunter2@db");
    const contract = { acceptance: [{ id: "limit", severity, check: "Within the limit." }] };
    const outcome = await payout({ policy, contract, checks: { limit: () => Promise.reject(error) } }).runner.run(task);
    expect(outcome.result.checks).toEqual([{ id: "limit", severity, passed: false, message: "The check threw." }]);
    expect(outcome.cause).toBe(error);
  });

  it.each([
    ["needs_review", "REVIEW_REQUESTED"],
    ["failed", "WORKER_FAILED"],
  ])("holds nothing of a worker's own %s", async (status, failureCode) => {
    const own = {
      ...done,
      status,
      output: "anything",
      failureCode: "X".repeat(100_000),
      checks: [{ id: "a", passed: true }],
    };
    const { result, review } = await payout({ worker: () => own }).runner.run(task);
    expect(result).toEqual({ ...done, status, output: null, failureCode, checks: [] });
    expect([review.output, review.workerCode.length]).toEqual(["anything", 100]);
  });

  it("is the same if the worker lists its checks as strings", async () => {
    expect((await payout({ worker: () => ({ ...done, checks: ["schema_valid"] }) }).runner.run(task)).result).toEqual(
      done,
    );
  });
});

describe("a tool", () => {
  it.each([
    [{ needsApproval: true }, 'The tool "pay" has no setting "needsApproval"'],
    [{ readOnly: "false" }, "must be of type boolean"],
    [{ inputSchema: undefined }, 'needs an "inputSchema"'],
  ])("is refused with %o", (pay, message) => {
    expect(() => payout({ pay })).toThrow(message);
  });

  it.each([
    [{ properties: { cents: {} } }, { cents: 1, iban: "x" }, "/arguments/iban"],
    [{ properties: { to: { type: "object" } } }, { to: { iban: "x" } }, "/arguments/to/iban"],
    [true, { cents: 1 }, "/arguments/cents"],
    [z.object({ cents: z.int() }), { cents: 1, iban: "x" }, "/arguments/iban"],
  ])("gets no key that its open schema leaves out: %#", async (inputSchema, args, path) => {
    const { runner, counts } = payout({ policy, pay: { inputSchema }, worker: calling("pay", args) });
    expect([(await runner.run(task)).issues, counts()]).toMatchObject([[{ path, code: "unknown_argument" }], [0, 0]]);
  });
});

describe("evidence", () => {
  const ours = { id: "ours", runId: "run-1", tenantId: "acme", source: "crm", digest: "sha256:1" };
  const records = [ours, { ...ours, id: "theirs", tenantId: "other" }];
  const citing = (fields) => () => successResult(task, { ...output, ...fields });

  it.each([
    [citing({ evidenceIds: ["ours"], evidence: [{ id: "ours", source: "crm", digest: "sha256:1" }] }), undefined],
    [citing({ evidenceIds: ["invented"] }), "unknown_evidence /output/evidenceIds"],
    [citing({ claims: [{ evidenceId: "theirs" }] }), "unknown_evidence /output/claims/0/evidenceId"],
    [citing({ evidence: [{ id: "ours", source: "web" }] }), "evidence_mismatch /output/evidence/0"],
    [citing({ evidence: [{ id: "ours", source: "crm", digest: "sha256:2" }] }), "evidence_mismatch /output/evidence/0"],
    [calling("mail", { evidenceId: "theirs" }), "unknown_evidence /calls/0/arguments/evidenceId"],
  ])("is held to the run's records: %#", async (worker, found) => {
    const evidence = vi.fn((_ids, _task) => records);
    const { issues } = await payout({ policy, worker, evidence }).runner.run(task);
    expect(issues.map(({ code, path }) => `${code} ${path}`)[0]).toBe(found);
    expect(evidence.mock.calls[0][1]).toEqual(task);
  });

  it("is joined by the caller's semantic checks", async () => {
    const check = ({ value }) => (value.paid ? [{ path: "/paid", code: "early", message: "Not yet." }] : []);
    const { runner, counts } = payout({ policy, semanticChecks: { payout: [check] } });
    expect([(await runner.run(task)).issues[0].path, counts()]).toEqual(["/output/paid", [0, 0]]);
    expect(() => payout({ semanticChecks: { payuot: [check] } })).toThrow("task types");
  });
});

describe("models", () => {
  const even = z.int().refine((cents) => cents % 2 === 0, "Must be even.");
  const contract = {
    inputSchema: z.object({ cents: even.default(100) }),
    outputSchema: z.object({ paid: z.boolean().refine(Boolean, "Must be paid.") }),
  };
  const pay = { inputSchema: z.object({ cents: z.int().transform(BigInt), currency: z.string().default("EUR") }) };

  it("give their defaults and transforms to the worker and the tool, and JSON to the approver", async () => {
    const all = payout({ contract, pay });
    const { approvalRequest } = await all.runner.run({ ...task, input: {} });
    expect(approvalRequest.arguments).toMatchObject({
      task: { input: {} },
      calls: [{ arguments: { cents: 100 } }, {}],
    });
    await all.decide(approvalRequest);
    await all.runner.resume(approvalRequest);
    expect(all.pay.mock.calls[0][0]).toEqual({ cents: 100n, currency: "EUR" });
    expect(toMcpTool(all.definition).inputSchema.properties.cents.type).toBe("integer");
  });

  it.each([
    [{}, { cents: 5 }, "/input/cents Must be even."],
    [{ worker: () => successResult(task, { paid: false }) }, { cents: 4 }, "/output/paid Must be paid."],
    [
      { pay: { inputSchema: z.object({ cents: even.refine(() => false, "No.") }) } },
      { cents: 4 },
      "/arguments/cents In",
    ],
    [{ contract: { inputSchema: z.object({}).refine(async () => true) } }, {}, "/input The model's validate threw"],
  ])("have their refinements run: %#", async (options, input, found) => {
    const { runner, counts } = payout({ policy, contract, worker: payAndMail, ...options });
    const [{ path, message }] = (await runner.run({ ...task, input })).issues;
    expect([`${path} ${message}`.slice(0, found.length), counts()]).toEqual([found, [0, 0]]);
  });
});
