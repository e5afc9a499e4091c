import type { Bump, Change, NamedComparison } from "../compat/change.js";
import type { Mode, Rollout, Status } from "../compat/policy.js";
import type { JsonValue } from "../json/value.js";
import type { TextPosition } from "../schema/document.js";
import type { StepSummary } from "../testing/verify/result.js";
import type { RuleLevel } from "../workspace/settings/settings.js";

export interface Step extends StepSummary {
  type: string;
  from: string;
}

/** What `diff` and `check` found. It is plain data: `--format json` prints it, and every reporter renders it. */
export interface Report {
  command: "diff" | "check";
  status: Status;
  /** The mode of all comparisons. Where the settings make them differ, it is the project's. */
  mode: Mode;
  /** The revision as the user named it, and the merge base that was read. */
  against?: { ref: string; commit: string };
  counts: Counts;
  /** The largest that any comparison needs. */
  bump: Bump;
  /** Over the comparisons that are not `historic`, or else over each last release. Absent where nothing changed. */
  rollout?: Rollout;
  comparisons: GatedComparison[];
  problems: Problem[];
  /** Of each contract: whether a step to the next version is proved, or only tested. */
  steps?: Step[];
}

export interface Counts {
  /** Files that hold a schema, a list of tools or a task contract. */
  schemas: number;
  /** Pairs of files that were compared. One pair may give many comparisons, one for each definition or tool. */
  compared: number;
  /** Files that are the same as at the merge base, with all that they refer to. */
  unchanged?: number;
  /** Files that the merge base lacks. */
  added?: number;
  /** Changed files under the paths that were not compared: plain data, other formats, and excluded files. */
  skipped?: number;
  /** Where the run covered more than one. */
  projects?: number;
  /** Contracts whose upgraders were run, and the fixtures and generated artifacts that they were run on. */
  contracts?: number;
  fixtures?: number;
  artifacts?: number;
  /** Stored artifacts read from `--data`. */
  stored?: number;
}

export interface GatedComparison extends NamedComparison {
  changes: GatedChange[];
  mode: Mode;
  status: Status;
  /** The file in the working tree that a finding with no `new` location belongs to. */
  file: string;
  /** Where two versions of one type are compared: their numbers (`next` if unreleased), and the bump between them. */
  versions?: { type: string; old: string; new: string; declared?: Bump };
  /** Set on pairs of versions that are no news: the newer one was released before, or they are several steps apart. */
  historic?: true;
  /** How many of the stored artifacts in `--data` were written under the old schema. */
  stored?: number;
}

/**
 * What the gate made of a finding:
 * - `blocks`: a break or an undecided finding that stops the gate;
 * - `waived`: it would block, but was accepted in the lock file;
 * - `major`: it would block, but the newer version is a new major;
 * - `revision`: it would block, but the newer version is a SchemaVer REVISION, which may reject some old data;
 * - `deprecated`: it removes what was deprecated, and no document fails for it;
 * - `tolerated`: a break or an undecided finding in the direction that the mode does not gate on;
 * - `passes`: anything milder.
 */
export type Effect = "blocks" | "waived" | "major" | "revision" | "deprecated" | "tolerated" | "passes";

export interface GatedChange extends Change {
  effect: Effect;
  /** Where the settings `rules` or `failOn` decided the effect. */
  level?: RuleLevel;
  /** The same for all findings of one edit, where it has several. */
  edit?: string;
  /** The other comparisons that the edit shows in. There it is marked `inheritedFrom`. */
  reaches?: string[];
  waiver?: { reason: string; expires?: string };
  /** How many stored artifacts it touches, and a few of them as `file:line`. */
  impact?: { count: number; examples: string[] };
}

/** A finding that is not a difference between two schemas: an edited release, a failed upgrader, a stale waiver. */
export interface Problem {
  /** A stable id. `PROBLEMS` describes each. */
  rule: string;
  /** An `error` fails the gate, and `unknown` leaves it undecided. */
  severity: "error" | "unknown" | "warning" | "info";
  message: string;
  location?: { file: string } & Partial<TextPosition>;
  /** A JSON Pointer into the first example. */
  path?: string;
  /** Documents that show it, each under a short label such as `Artifact`. */
  examples?: { label: string; value: JsonValue }[];
  fix?: string;
  /** The command that shows it again. */
  replay?: string;
  /** Present where `accept` can waive it. */
  fingerprint?: string;
  waiver?: GatedChange["waiver"];
}
