/** Each way in which a task stops, and the status that it gives. */
export const STATUS_BY_FAILURE = {
  INVALID_INPUT: "failed",
  TASK_CONFLICT: "failed",
  TOOL_ERROR: "needs_review",
  TIMEOUT: "needs_review",
  CANCELLED: "needs_review",
  STORE_ERROR: "needs_review",
  WORKER_ERROR: "failed",
  WORKER_FAILED: "failed",
  REVIEW_REQUESTED: "needs_review",
  RESULT_SHAPE_INVALID: "failed",
  OUTPUT_SCHEMA_INVALID: "needs_review",
  SEMANTIC_CHECK_FAILED: "needs_review",
  ACCEPTANCE_CHECK_FAILED: "needs_review",
  APPROVAL_REQUIRED: "needs_review",
  APPROVAL_REJECTED: "failed",
  IN_PROGRESS: "needs_review",
  EFFECT_UNKNOWN: "needs_review",
} as const;

export type FailureCode = keyof typeof STATUS_BY_FAILURE;
