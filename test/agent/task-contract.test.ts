import { describe, expect, it } from "vitest";
import { createTaskRunner, defineTask, successResult } from "../../src/agent/index.js";
import { contract, output, routeOf, setUp, task, withoutDueDate } from "./meeting.js";

describe("meeting_follow_up 1.0", () => {
  const { validateResult } = defineTask(contract);
  const complete = successResult(task, output);

  it.each([
    ["a complete result", complete, "ACCEPTED"],
    ["the same as text", JSON.stringify(complete), "ACCEPTED"],
    ["an action without dueDate", successResult(task, withoutDueDate), "OUTPUT_SCHEMA_INVALID"],
    ["a success with no output", successResult(task, null), "OUTPUT_SCHEMA_INVALID"],
    ["the status done", { ...complete, status: "done" }, "RESULT_SHAPE_INVALID"],
    ["a success with a failure code", { ...complete, failureCode: "X" }, "RESULT_SHAPE_INVALID"],
    ["another version's result", { ...complete, contractVersion: "2.0" }, "RESULT_SHAPE_INVALID"],
    ["a worker's own failure", { ...complete, status: "failed", output: 1 }, "NOT_SUCCEEDED"],
  ])("at result validation, %s", (_, result, code) => {
    expect(validateResult(result).code).toBe(code);
  });

  it("stops the complete result at APPROVAL_REQUIRED", async () => {
    const outcome = await setUp({ policy: contract.policy }).runner.run(task);
    expect(routeOf(outcome)).toBe("needs_review APPROVAL_REQUIRED");
    expect(outcome).toMatchObject({ result: { output: null }, review: { output, proposals: [] } });
    expect(validateResult(outcome.result, task).code).toBe("NOT_SUCCEEDED");
  });
});

describe("a faulty set-up", () => {
  it.each([
    [{ policy: { ...contract.policy, sideEffectMode: "always" } }, "/policy/sideEffectMode"],
    [{ policy: { ...contract.policy, highimpact: true } }, "highimpact"],
    [{ policy: { ...contract.policy, timeoutMs: 2 ** 31 } }, "/policy/timeoutMs"],
    [
      { acceptance: [contract.acceptance[0], contract.acceptance[0]] },
      'two acceptance checks have the id "required_fields"',
    ],
    [{ outputSchema: { $ref: "#/$defs/missing" } }, "meeting_follow_up 1.0 outputSchema"],
  ])("is refused when the contract is defined: %#", (changes, message) => {
    expect(() => defineTask({ ...contract, ...changes })).toThrow(message);
  });

  it.each(["tone", "constructor"])("is refused when the check %s is unbound", (id) => {
    expect(() => setUp({ acceptance: [{ id, severity: "warn", check: "…" }] })).toThrow(
      `check "${id}" has no function`,
    );
  });

  it("is refused when a tool is unbound, or a contract comes twice or undefined", () => {
    expect(() => setUp({ policy: { allowedTools: ["crm.read"] } })).toThrow('tool "crm.read" has no function');
    const { definition } = setUp();
    expect(() => setUp({ contracts: [definition, definition] })).toThrow("meeting_follow_up 1.0 twice");
    expect(() => createTaskRunner({ contracts: [contract], worker: () => {} })).toThrow("must come from defineTask");
  });
});
