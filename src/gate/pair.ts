import type { Change, NamedComparison } from "../compat/change.js";
import { compareDocuments } from "../compat/documents.js";
import type { ComparisonOptions, Side } from "../compat/options.js";
import { blockingChanges, isPastSunset, type Mode, type Status, toleratedChanges } from "../compat/policy.js";
import type { Version } from "../runtime/version.js";
import { Solver } from "../solver/solver.js";
import { nodeOf } from "../workspace/schemas/schema-files.js";
import type { Policy } from "../workspace/settings/settings.js";
import { levelOf } from "./levels.js";
import type { GatedChange, GatedComparison } from "./report.js";
import type { Waivers } from "./waivers.js";

/** Two schema files to hold against each other, and what the gate knows about them. */
export interface FilePair extends Pick<ComparisonOptions, "name" | "scope" | "evidence"> {
  old: Side;
  next: Side;
  policy: Policy;
  /** For two versions: the newest of their family, and whether they show the step to its last member. */
  newest?: Version | undefined;
  isLastStep?: boolean;
  /** Whether the two are SchemaVer versions of one MODEL and of two REVISIONs. */
  isRevision?: boolean;
  /** What the report says of the pair. A break passes where `versions.declared` is `major`. */
  about: Pick<GatedComparison, "file" | "versions" | "historic">;
}

export interface JudgedPair {
  pair: FilePair;
  comparisons: GatedComparison[];
}

export const DEFAULT_MODE: Mode = "backward";

export function judgePair(pair: FilePair, waivers: Waivers): JudgedPair {
  const { old, next, name, evidence, policy } = pair;
  const { writers, budget } = policy;
  const compare = (scope: string | undefined): NamedComparison[] =>
    compareDocuments(old, next, { name, scope, evidence, writers, budget });
  let outerComparisons: NamedComparison[] | undefined;
  const comparisons = compare(pair.scope).map((comparison, place) =>
    judge(comparison, pair, (change, index) =>
      waivers.take(change.fingerprint, (rescope) => {
        outerComparisons ??= compare(pair.scope && rescope(pair.scope));
        return outerComparisons[place]?.changes[index]?.fingerprint;
      }),
    ),
  );
  return { pair, comparisons };
}

function judge(
  comparison: NamedComparison,
  pair: FilePair,
  waiverOf: (change: Change, index: number) => GatedChange["waiver"],
): GatedComparison {
  const { policy, about } = pair;
  const mode = policy.mode ?? DEFAULT_MODE;
  const blocking = new Set(blockingChanges(comparison, mode));
  const tolerated = new Set(toleratedChanges(comparison, mode));
  const isRevision = pair.isRevision === true && blocking.size > 0 && !rejectsEverything(comparison, pair);

  const gated = (change: Change, index: number): GatedChange => {
    const level = levelOf(change, policy);
    if (level !== undefined && level !== "error") return { ...change, effect: "passes", level };
    // A raised rule holds for what is new. Released versions cannot be mended any more.
    const isRaised = level === "error" && !blocking.has(change) && !about.historic;
    if (!blocking.has(change) && !isRaised) {
      if (tolerated.has(change)) return { ...change, effect: "tolerated" };
      return { ...change, effect: isPastSunset(change) ? "deprecated" : "passes" };
    }
    if (about.versions?.declared === "major") return { ...change, effect: isRaised ? "passes" : "major" };
    if (isRevision && !isRaised) return { ...change, effect: "revision" };
    const waiver = waiverOf(change, index);
    return { ...change, ...(isRaised && { level }), ...(waiver ? { effect: "waived", waiver } : { effect: "blocks" }) };
  };
  const changes = comparison.changes.map(gated);
  return { ...comparison, changes, mode, status: statusOfChanges(changes), ...about };
}

export function statusOfChanges(changes: readonly GatedChange[]): Status {
  const blocking = changes.filter(({ effect }) => effect === "blocks");
  if (blocking.length === 0) return "pass";
  return blocking.some(({ severity }) => severity !== "unknown") ? "fail" : "undecided";
}

/** SchemaVer lets a REVISION reject some old data. To reject all of it takes a new MODEL. */
function rejectsEverything({ kind }: NamedComparison, { old, next, policy: { budget } }: FilePair): boolean {
  if (kind !== "schema") return false;
  const both = [old, next].map(nodeOf);
  return new Solver(both, { budget }).solve(both, []).status === "empty";
}

/** Throws what a comparison would throw for this side: a file that nothing is held against must still be sound. */
export function validateSide(side: Side): void {
  compareDocuments(side, side);
}
