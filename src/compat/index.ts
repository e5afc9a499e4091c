export { InputError } from "../json/input-error.js";
export type { JsonValue } from "../json/value.js";
export type { SourceLocation } from "../schema/document.js";
export { SchemaError } from "../schema/error.js";
export type { DialectName, FormatPolicy, SchemaOptions } from "../schema/options.js";
export type { Assumption, Bump, Change, Comparison, Direction, Outcome, Severity, Verdict } from "./change.js";
export { type CompareOptions, compare } from "./compare.js";
export { checkInclusion, type Inclusion, type InclusionOptions } from "./inclusion.js";
export { blockingChanges, type Mode, type Rollout, rolloutOrder } from "./policy.js";
