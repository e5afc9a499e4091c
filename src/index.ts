export type { ReadOptions } from "./runtime/boundary.js";
export type { Contract, EmitResult, NormalizeResult, TypedContract } from "./runtime/contract.js";
export { defineContract } from "./runtime/contract.js";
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
export { refuse } from "./runtime/refuse.js";
export { createRegistry, type Registry, type RegistryOptions } from "./runtime/registry.js";
export type { Emitted, Failure, FailureCode, Normalized } from "./runtime/result.js";
export type { Issue } from "./validate/issue.js";
