import type { JsonValue } from "../../json/value.js";
import type { Operation } from "../../operations/operation.js";
import type { Coverage } from "../cover/coverage.js";

/** The property that does not hold. */
export type FailureKind =
  | "total"
  | "valid"
  | "pure"
  | "lossless"
  | "refusals"
  | "round-trip"
  | "invariants"
  | "forward"
  | "placement"
  | "conversion"
  | "untested";

export interface Failure {
  kind: FailureKind;
  /** The version that `artifact` is valid under. */
  version: string;
  /** A payload that shows the fault, shrunk. */
  artifact: JsonValue;
  /** For a loss: the payload that differs from `artifact` at `path`, and normalizes to the same value. */
  other?: JsonValue;
  /** Where the fault shows, with `*` for any item or map key: in `result` for `valid` and `round-trip`, else in `artifact`. */
  path: string;
  /** What the artifact became, where that helps to see the fault. */
  result?: JsonValue;
  /** The version whose upgrader is at fault. In a chain of steps it can be later than `version`. */
  upgrader?: string;
  /** The operation at fault, where a proof failed. */
  operation?: Operation;
  message: string;
  fix: string;
}

export type WarningKind =
  | "undeclared-keys"
  | "order"
  | "default"
  | "shorthand"
  | "unused-loss"
  | "all-refused"
  | "downgrade"
  | "uncovered"
  | "precision"
  | "few-admitted"
  | "time-zone"
  | "untraced";

/** Worth a look, but not wrong in every contract. */
export interface Warning {
  kind: WarningKind;
  versions: string[];
  path: string;
  message: string;
}

export type Warn = (warning: Omit<Warning, "versions">) => void;

/** What is known of the step from a version to the next one, or to the normalized form. */
export interface StepSummary {
  /** The version that it leads to, or `normalized`. */
  to: string;
  /** `identical`: there is no upgrader and no change of schema. `disproved`: a failure shows why. */
  assurance: "proved" | "tested" | "identical" | "disproved";
  /** Why it is only tested. */
  reason?: string;
}

/** Where a function was seen to put the values of one place, and what it did to them. */
export interface Observation {
  /** Absent for a value that the function adds. */
  from?: string;
  /** Absent for a value that it drops. */
  to?: string;
  /** Such as `copied`, `× 1000` or `"low" → 1, "high" → 2`. */
  how: string;
}

export interface VersionSummary {
  version: string;
  step: StepSummary;
  /** With `explain`, what the step's function was seen to do. */
  observed?: Observation[];
  /** In a very large schema, the fields at which the function was tested but not traced. */
  untraced?: string[];
  /** How many generated artifacts the version's model rejected, so that they never met the reader. */
  turnedAway: number;
  /** How many artifacts went through the reader. */
  artifacts: number;
  /** How many of them were refused, by reason, the most frequent first. */
  refusals: { reason: string; count: number }[];
  coverage: Coverage;
}

export interface Verification {
  ok: boolean;
  type: string;
  seed: number;
  runs: number;
  failures: Failure[];
  warnings: Warning[];
  versions: VersionSummary[];
}

/** The values that show a failure, each under its label. */
export function examplesOf({ artifact, other, result }: Failure): { label: string; value: JsonValue }[] {
  const examples = Object.entries({ Artifact: artifact, Other: other, Result: result });
  return examples.flatMap(([label, value]) => (value === undefined ? [] : { label, value }));
}
