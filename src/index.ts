export type { Operation, Todo } from "./operations/operation.js";
export { refuse } from "./operations/refusal.js";
export type { Contract, EmitResult, NormalizeResult, TypedContract } from "./runtime/contract.js";
export { defineContract } from "./runtime/define.js";
export type {
  ContractDefinition,
  ContractTypes,
  NormalizedOf,
  PayloadOf,
  VersionDefinition,
  VersionOf,
} from "./runtime/definition.js";
export type { LayoutDefinition } from "./runtime/layout.js";
export type { Limits } from "./runtime/limits.js";
export type { ReadOptions } from "./runtime/read-options.js";
export { createRegistry, type Registry, type RegistryOptions } from "./runtime/registry.js";
export type { Emitted, Failure, FailureCode, Normalized } from "./runtime/result.js";
export type { Issue } from "./validate/issue.js";
