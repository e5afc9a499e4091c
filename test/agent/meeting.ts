import { vi } from "vitest";
import contract from "../../examples/agent/meeting-follow-up.contract.json" with { type: "json" };
import { createTaskRunner, defineTask, MemoryApprovalStore, successResult } from "../../src/agent/index.js";

export { contract };

export const task = {
  taskId: "task-1",
  runId: "run-1",
  tenantId: "acme",
  taskType: "meeting_follow_up",
  contractVersion: "1.0",
  input: { transcript: "We agreed to send the notes." },
};

export const output = {
  summary: "Notes are to be sent.",
  actions: [{ description: "Send the notes", owner: null, dueDate: null }],
  reviewRequired: true,
};

export const withoutDueDate = { ...output, actions: [{ description: "Send the notes", owner: null }] };

/** A worker that asks for each of these mails, and then succeeds. */
export function mailing(...recipients) {
  return async ({ callTool }) => {
    for (const to of recipients) await callTool("mail.send", { to });
    return successResult(task, output);
  };
}

const mail = { type: "object", properties: { to: { type: "string" } } };

/** A runner whose callbacks are all spies. It allows `mail.send` too, unattended unless the policy names an approval. */
export function setUp({ policy = {}, acceptance = contract.acceptance, worker, read, send, checks, ...rest } = {}) {
  const spies = {
    worker: vi.fn(worker ?? (() => successResult(task, output))),
    read: vi.fn(read?.run ?? (() => "text")),
    send: vi.fn(send?.run ?? (() => "sent")),
    check: vi.fn(() => true),
  };
  const allowedTools = ["transcript.read", "mail.send"];
  const unattended = !policy.highImpact && !policy.approverRole;
  const data = {
    ...contract,
    acceptance,
    policy: { ...contract.policy, allowedTools, sideEffectMode: "approved", unattended, ...policy },
  };
  const definition = defineTask(data);
  const approvals = new MemoryApprovalStore();
  const runner = createTaskRunner({
    contracts: [definition],
    worker: spies.worker,
    tools: {
      "transcript.read": { ...read, readOnly: true, run: spies.read },
      "mail.send": { inputSchema: mail, ...send, run: spies.send },
    },
    checks: { required_fields: spies.check, human_review: spies.check, ...checks },
    approvals,
    ...rest,
  });
  return { ...spies, runner, approvals, definition };
}

export function routeOf({ result }) {
  return `${result.status} ${result.failureCode}`;
}

export function fail() {
  throw new Error("boom");
}
