// From a bad reply, through repair and approval, to execution. Run it with `npx tsx examples/agent/main.ts`.
import { createApproval, createTaskRunner, defineTask, MemoryApprovalStore, successResult } from "schemaferry/agent";
import followUp from "./meeting-follow-up.contract.json" with { type: "json" };
import { scriptedModel } from "./scripted-model.js";

type FollowUp = {
  actions: { description: string; owner: string | null; dueDate: string | null }[];
  reviewRequired: boolean;
};

// meeting_follow_up only proposes. This contract may also send the mail, once the meeting's chair has approved.
const contract = defineTask<{ transcript: string }, FollowUp>({
  ...followUp,
  taskType: "meeting_follow_up_mail",
  policy: {
    ...followUp.policy,
    allowedTools: ["mail.send"],
    sideEffectMode: "approved",
    reversible: true,
    approverRole: "chair",
  },
});

const approvals = new MemoryApprovalStore();
const runner = createTaskRunner({
  contracts: [contract],
  approvals,
  async worker({ task, issues, callTool }) {
    const reply = await scriptedModel(task.input, issues);
    for (const call of reply.toolCalls) await callTool(call.name, call.arguments);
    return successResult(task, reply.output);
  },
  tools: {
    "mail.send": {
      inputSchema: { type: "object", properties: { to: { type: "string" }, body: { type: "string" } } },
      run: (mail) => console.log(`mail.send ${JSON.stringify(mail)}`),
    },
  },
  checks: {
    required_fields: ({ output }) => output.actions.every(({ description }) => description.trim() !== ""),
    human_review({ output: { actions, reviewRequired } }) {
      return reviewRequired || actions.every(({ owner, dueDate }) => owner !== null && dueDate !== null);
    },
  },
  diagnostics({ attempt, issues }) {
    console.log(`attempt ${attempt} refused: ${issues.map(({ code, path }) => `${code} at ${path}`).join(", ")}`);
  },
});

const { result, approvalRequest } = await runner.run({
  taskId: "task-1",
  runId: "run-1",
  tenantId: "acme",
  taskType: "meeting_follow_up_mail",
  contractVersion: "1.0",
  input: { transcript: "We ship on Friday. Support will update the help pages." },
});
console.log(`run: ${result.status} ${result.failureCode}`);
if (approvalRequest === undefined) throw new Error("The task should be waiting for an approval");

// A real program stores the request, shows it to the chair, and goes on when the answer comes.
await approvals.record(
  createApproval(approvalRequest, { approver: "user-17", role: "chair", decision: "approved", validForMs: 600_000 }),
);

const stored = JSON.stringify(approvalRequest);
for (const [label, request] of [
  ["with another recipient", stored.replace("team@", "everyone@")],
  ["as approved", stored],
  ["a second time", stored],
]) {
  const { result, issues } = await runner.resume(request);
  console.log(`resumed ${label}:`, result.status, ...issues.map(({ code }) => code));
}
