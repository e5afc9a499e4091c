import type { Rule } from "./rule.js";

const review = { id: "human_review", severity: "block", check: "A person has read the result." };
const task = (policy: object, acceptance: object[] = [review]) => ({
  taskType: "summarize",
  inputSchema: { type: "object" },
  outputSchema: { type: "object" },
  policy: { allowedTools: ["mail.read"], sideEffectMode: "proposal", ...policy },
  acceptance,
});

export const toolAllowed: Rule = {
  id: "tool-allowed",
  summary: "A task may call another tool",
  explanation: "Whoever agreed to the old contract did not agree to this tool. Grown authority needs a major version.",
  severity: "breaking",
  example: { old: task({}), new: task({ allowedTools: ["mail.read", "mail.send"] }) },
};

export const sideEffectsRaised: Rule = {
  id: "side-effects-raised",
  summary: "A task has a stronger `sideEffectMode`",
  explanation: "From the least authority to the most, the modes are `none`, `proposal` and `approved`.",
  severity: "breaking",
  example: { old: task({}), new: task({ sideEffectMode: "approved" }) },
};

export const checkWeakened: Rule = {
  id: "check-weakened",
  summary: "A blocking acceptance check is gone, or only warns",
  explanation: "Results that the check held back for review are now passed on. Checks pair by `id`.",
  severity: "breaking",
  example: { old: task({}), new: task({}, [{ ...review, severity: "warn" }]) },
};

export const approvalWeakened: Rule = {
  id: "approval-weakened",
  summary: "A task needs less approval",
  explanation:
    "The task has become `unattended` or is no longer `highImpact`, or the `approverRole` that it asked for is gone or is another.",
  severity: "breaking",
  example: { old: task({ highImpact: true }), new: task({}) },
};

export const policyLoosened: Rule = {
  id: "policy-loosened",
  summary: "A task gets more attempts or time, or a blocking check is reworded",
  explanation:
    "`maxAttempts` or `timeoutMs` grew, the task became `reversible`, or the prose of a blocking check changed. None of these lets it do anything new, but a reviewer should see them.",
  severity: "warning",
  example: { old: task({ maxAttempts: 2 }), new: task({ maxAttempts: 5 }) },
};
