import type { Bump, Change, Comparison, Direction, NamedComparison } from "./change.js";
import { fieldRemoved } from "./rules/fields.js";

/** Which readers must keep working: new ones, old ones or both. */
export const MODES = ["backward", "forward", "full"] as const;
export type Mode = (typeof MODES)[number];

export type Status = "pass" | "fail" | "undecided";
export type Rollout = "either" | "readers-first" | "writers-first" | "side-by-side";

/** Policy reads findings alone, so a caller waives one by leaving it out of `changes`. */
export type Findings = Pick<Comparison, "changes"> & Partial<Pick<NamedComparison, "kind" | "presence">>;

const BUMPS: readonly Bump[] = ["none", "patch", "minor", "major"];

/** The directions that a mode gates on. Callers read an output, so there the two change places. */
export function gatedDirections(mode: Mode, kind?: NamedComparison["kind"]): Direction[] {
  if (mode === "full") return ["backward", "forward"];
  return [(mode === "backward") === (kind !== "output") ? "backward" : "forward"];
}

/** The breaks and undecided findings that stop the gate in this mode. */
export function blockingChanges(findings: Findings, mode: Mode): Change[] {
  const gated = gatedDirections(mode, findings.kind);
  return findings.changes.filter((change) => gated.some((direction) => breaks(change, direction, findings)));
}

/** The breaks and undecided findings that this mode lets pass, because they lie in the other direction. */
export function toleratedChanges(findings: Findings, mode: Mode): Change[] {
  const blocking = new Set(blockingChanges(findings, mode));
  return blockingChanges(findings, "full").filter((change) => !blocking.has(change));
}

/** Whether a finding removes something that was deprecated, and whose `x-sunset`, if it has one, has passed in UTC. */
export function isPastSunset({ deprecated }: Change): boolean {
  if (deprecated?.sunset === undefined) return deprecated !== undefined;
  const [, day, time] = /^(\d{4}-\d\d-\d\d)(T.+)?$/.exec(deprecated.sunset) ?? [];
  return Date.parse(`${day}${time ?? "T23:59:59.999Z"}`) < Date.now() && day !== undefined;
}

/** Who can deploy first. An undecided direction counts as broken, and a conditional one as holding. */
export function rolloutOrder(comparisons: readonly Findings[]): Rollout {
  const holds = (direction: Direction): boolean =>
    !comparisons.some((findings) =>
      findings.changes.some((change) => breaks(change, direction, findings) && ordersRollout(change, direction)),
    );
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

/** Whether a finding is a break, or undecided, in this direction. */
function breaks(change: Change, direction: Direction, { presence }: Findings): boolean {
  if (change.severity !== "breaking" && change.severity !== "unknown") return false;
  if (isPastSunset(change)) return presence !== "removed" && witnessOf(change, direction) !== undefined;
  return change.direction === direction || change.direction === "both";
}

/**
 * A removed field counts in every mode, and yet has an order: that in which no document is rejected. Where none is in
 * either order, readers stop using the field before writers stop sending it.
 */
function ordersRollout(change: Change, direction: Direction): boolean {
  if (change.direction !== "both" || change.rule !== fieldRemoved.id) return true;
  return witnessOf(change, direction) !== undefined || (direction === "forward" && change.witness === undefined);
}

function witnessOf({ witness, forwardWitness }: Change, direction: Direction): Change["witness"] {
  return direction === "backward" ? witness : forwardWitness;
}
