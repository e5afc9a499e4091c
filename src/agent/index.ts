export { type Action, approvalDigest } from "./approval/action.js";
export { type Approval, createApproval, type Decision } from "./approval/approval.js";
export { canonicalJson } from "./approval/canonical.js";
export {
  type ApprovalStore,
  executeApproved,
  type Guarded,
  type GuardOptions,
  type GuardRefusal,
} from "./approval/guard.js";
export { type Artifact, type ArtifactHeader, createArtifact, type Evidence } from "./artifact/envelope.js";
export type { EvidenceRecord, RunContext } from "./artifact/evidence.js";
export { type ArtifactReader, createArtifactReader, type ReaderOptions } from "./artifact/reader.js";
export type { ArtifactRefusal } from "./artifact/refusal.js";
export type { Policy, ReadArtifact, SemanticCheck } from "./artifact/semantics.js";
export type { Clock } from "./clock.js";
export type { Settled, Settlement } from "./execution/settle.js";
export type { DiagnosticsSink, FailedAttempt } from "./feedback.js";
export { fromMcpTools, type McpClient, type McpToolOptions } from "./mcp-tools.js";
export { NotJsonError } from "./plain.js";
export type { FailureCode } from "./protocol/codes.js";
export {
  type CheckResult,
  successResult,
  type Task,
  type TaskResult,
  type WorkerResult,
} from "./protocol/documents.js";
export type { Draft, Effect, TaskOutcome, ToolCall, UnsettledCall } from "./protocol/outcome.js";
export * from "./providers/index.js";
export { generateWithRepair, type Repaired, type RepairOptions } from "./repair.js";
export { createTaskRunner, type RunOptions, type TaskRunner } from "./runner.js";
export { testRowStorage } from "./store/conformance.js";
export { MemoryApprovalStore } from "./store/memory.js";
export { type PostgresDriver, postgresStore, type SqliteDriver, type SqlOptions, sqliteStore } from "./store/sql.js";
export type { Row, RowStorage } from "./store/storage.js";
export { type Execution, ExecutionStore, type ListOptions } from "./store/store.js";
export type { AcceptanceCriterion, SideEffectMode, TaskContract, TaskPolicy } from "./task/contract.js";
export { defineTask, type ResultValidation, type TaskDefinition } from "./task/define.js";
export {
  type AcceptanceCheck,
  NoEffectError,
  type TaskRunnerOptions,
  type Tool,
  type ToolContext,
  type WorkRequest,
} from "./task/options.js";
