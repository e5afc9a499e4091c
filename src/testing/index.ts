export { arbitraryFor } from "./arbitrary-for.js";
export type { Coverage, Gap, TargetKind } from "./cover/coverage.js";
export type { Failure, FailureKind, Verification, VersionSummary, Warning, WarningKind } from "./verify/result.js";
