export const task = {
  taskId: "task-1",
  runId: "run-1",
  tenantId: "acme",
  taskType: "payout",
  contractVersion: "1",
  input: { cents: 500 },
};

export const INPUT_SCHEMAS = {
  pay: { type: "object", properties: { cents: { type: "integer" } }, required: ["cents"] },
  mail: { type: "object", properties: { to: { type: "string" }, evidenceId: { type: "string" } } },
};

export function contractWith(policy = {}) {
  return {
    contractVersion: "1",
    taskType: "payout",
    purpose: "Pay, and tell the payee.",
    inputSchema: INPUT_SCHEMAS.pay,
    outputSchema: { type: "object", properties: { paid: { type: "boolean" } }, required: ["paid"] },
    policy: { allowedTools: ["pay", "mail"], sideEffectMode: "approved", maxAttempts: 2, timeoutMs: 5000, ...policy },
    acceptance: [],
    failure: {
      invalidInput: "reject",
      invalidOutput: "repair_once_then_review",
      toolError: "retry_once_then_review",
      timeout: "needs_review",
    },
  };
}
