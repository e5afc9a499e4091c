export { arbitraryFor } from "./arbitrary-for.js";
export type { Coverage, Gap, TargetKind } from "./cover/coverage.js";
export { assertVerified } from "./verify/assert.js";
export type {
  Failure,
  FailureKind,
  Observation,
  StepSummary,
  Verification,
  VersionSummary,
  Warning,
  WarningKind,
} from "./verify/result.js";
export { type VerifyOptions, verify } from "./verify/verify.js";
