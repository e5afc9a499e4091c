import type { Bump, Change, Comparison, Direction, NamedComparison } from "./change.js";

/** Which readers must keep working: new ones, old ones or both. */
export const MODES = ["backward", "forward", "full"] as const;
export type Mode = (typeof MODES)[number];

export type Status = "pass" | "fail" | "undecided";
export type Rollout = "either" | "readers-first" | "writers-first" | "side-by-side";

/** Policy reads findings alone, so a caller waives one by leaving it out of `changes`. */
export type Findings = Pick<Comparison, "changes"> & Partial<Pick<NamedComparison, "kind">>;

const BUMPS: readonly Bump[] = ["none", "patch", "minor", "major"];

/** The directions that a mode gates on. Callers read an output, so there the two change places. */
export function gatedDirections(mode: Mode, kind?: NamedComparison["kind"]): Direction[] {
  if (mode === "full") return ["backward", "forward"];
  return [(mode === "backward") === (kind !== "output") ? "backward" : "forward"];
}

/** The breaks and undecided findings that stop the gate in this mode. */
export function blockingChanges({ changes, kind }: Findings, mode: Mode): Change[] {
  const gated = gatedDirections(mode, kind);
  return changes.filter((change) => isSevere(change) && gated.some((direction) => affects(change, direction)));
}

/** The breaks and undecided findings that this mode lets pass, because they lie in the other direction. */
export function toleratedChanges(findings: Findings, mode: Mode): Change[] {
  const blocking = new Set(blockingChanges(findings, mode));
  return findings.changes.filter((change) => isSevere(change) && !blocking.has(change));
}

export function statusOf(comparisons: readonly Findings[], mode: Mode): Status {
  const blocking = comparisons.flatMap((findings) => blockingChanges(findings, mode));
  if (blocking.length === 0) return "pass";
  return blocking.some((change) => change.severity === "breaking") ? "fail" : "undecided";
}

/** Who can deploy first. An undecided direction counts as broken, and a conditional one as holding. */
export function rolloutOrder(comparisons: readonly Findings[]): Rollout {
  const holds = (direction: Direction): boolean =>
    !comparisons.some(({ changes }) => changes.some((change) => isSevere(change) && affects(change, direction)));
  if (holds("backward")) return holds("forward") ? "either" : "readers-first";
  return holds("forward") ? "writers-first" : "side-by-side";
}

export function largestBump(bumps: readonly Bump[]): Bump {
  return BUMPS.findLast((bump) => bumps.includes(bump)) ?? "none";
}

/** The bump that these findings need. An edit that gives no finding needs a patch, which they cannot show. */
export function bumpFor(findings: Findings): Bump {
  if (blockingChanges(findings, "backward").length > 0) return "major";
  if (findings.changes.some((change) => change.severity !== "warning")) return "minor";
  return findings.changes.length > 0 ? "patch" : "none";
}

function isSevere({ severity }: Change): boolean {
  return severity === "breaking" || severity === "unknown";
}

function affects(change: Change, direction: Direction): boolean {
  return change.direction === direction || change.direction === "both";
}
