/** No side effect, proposed only, or executed once approved. */
export type SideEffectMode = "none" | "proposal" | "approved";

export interface TaskPolicy {
  readonly allowedTools: readonly string[];
  readonly sideEffectMode: SideEffectMode;
  /** The most times that the worker is called, a repair included. */
  readonly maxAttempts: number;
  /** One deadline for the whole run. */
  readonly timeoutMs: number;
  /** Whether the result needs a person's approval even if it has no side effect. False by default. */
  readonly highImpact?: boolean;
  /** Whether side effects run with no person's approval. False by default. */
  readonly unattended?: boolean;
  /** Whether a bad output may be repaired. False by default. */
  readonly reversible?: boolean;
  /** The role that an approver must hold. */
  readonly approverRole?: string;
}

export interface AcceptanceCriterion {
  readonly id: string;
  readonly severity: "block" | "warn";
  /** Prose, for people. The runner calls the function bound to `id`. */
  readonly check: string;
}

/** What a delegated task may see, do and return. It is plain data, described by `task-contract.json`. */
export interface TaskContract {
  readonly contractVersion: string;
  readonly taskType: string;
  readonly purpose: string;
  readonly inputSchema: object | boolean;
  readonly outputSchema: object | boolean;
  readonly policy: TaskPolicy;
  readonly acceptance: readonly AcceptanceCriterion[];
  readonly failure: {
    readonly invalidInput: "reject";
    readonly invalidOutput: "repair_once_then_review";
    readonly toolError: "retry_once_then_review";
    readonly timeout: "needs_review";
  };
}
