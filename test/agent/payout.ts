// A task whose worker calls `pay` and then `mail`.
import { vi } from "vitest";
import {
  createApproval,
  createTaskRunner,
  defineTask,
  MemoryApprovalStore,
  successResult,
} from "../../src/agent/index.js";
import { contractWith, INPUT_SCHEMAS, task } from "./payout-contract.js";

export { task };
export const output = { paid: true };

export async function payAndMail({ task, callTool }) {
  await callTool("pay", { cents: task.input.cents });
  await callTool("mail", { to: "payee" });
  return successResult(task, output);
}

/** A runner with spies for its worker and tools, and a clock that moves only when `clock.time` is set. */
export function payout({ policy, worker = payAndMail, pay, mail, clock = { time: 0 }, contract, ...rest } = {}) {
  const spies = { worker: vi.fn(worker), pay: vi.fn(pay?.run ?? (() => "tx-1")), mail: vi.fn(mail?.run ?? (() => {})) };
  const { approvals = new MemoryApprovalStore() } = rest;
  const now = () => clock.time;
  const definition = defineTask({ ...contractWith(policy), ...contract });
  const runner = createTaskRunner({
    contracts: [definition],
    worker: spies.worker,
    tools: {
      pay: { inputSchema: INPUT_SCHEMAS.pay, ...pay, run: spies.pay },
      mail: { inputSchema: INPUT_SCHEMAS.mail, ...mail, run: spies.mail },
    },
    approvals,
    now,
    ...rest,
  });
  const decide = (action, changes = {}) =>
    approvals.record(
      createApproval(action, { approver: "user-1", decision: "approved", validForMs: 60_000, now, ...changes }),
    );
  const counts = () => [spies.pay.mock.calls.length, spies.mail.mock.calls.length];
  return { ...spies, runner, approvals, clock, definition, decide, counts };
}

/** The same, with the task drafted and approved. */
export async function approvedPayout(options) {
  const all = payout(options);
  const { approvalRequest: request } = await all.runner.run(task);
  await all.decide(request, { role: options?.policy?.approverRole });
  return { ...all, request };
}

export const codeOf = ({ result }) => result.failureCode ?? result.status;
export const statesOf = ({ effects }) => effects.map(({ state }) => state);
