import type { Change, NamedComparison } from "../compat/change.js";
import { compareDocuments } from "../compat/documents.js";
import type { ComparisonOptions, Side } from "../compat/options.js";
import { blockingChanges, type Mode, statusOf, toleratedChanges } from "../compat/policy.js";
import type { Version } from "../runtime/version.js";
import type { Policy } from "../workspace/settings/settings.js";
import type { GatedChange, GatedComparison } from "./report.js";
import type { Waivers } from "./waivers.js";

/** Two schema files to hold against each other, and what the gate knows about them. */
export interface Pair extends Pick<ComparisonOptions, "name" | "scope" | "evidence"> {
  old: Side;
  next: Side;
  policy: Policy;
  /** For two versions: the newest of their family, and whether they show the step to its last member. */
  newest?: Version | undefined;
  isLastStep?: boolean;
  /** What the report says of the pair. A break passes where `versions.declared` is `major`. */
  about: Pick<GatedComparison, "file" | "versions" | "historic">;
}

export interface JudgedPair {
  pair: Pair;
  comparisons: GatedComparison[];
}

export const DEFAULT_MODE: Mode = "backward";

export function judgePair(pair: Pair, waivers: Waivers): JudgedPair {
  const { old, next, name, scope, evidence, policy } = pair;
  const { writers, budget } = policy;
  const comparisons = compareDocuments(old, next, { name, scope, evidence, writers, budget });
  return { pair, comparisons: comparisons.map((comparison) => judge(comparison, pair, waivers)) };
}

function judge(comparison: NamedComparison, { policy, about }: Pair, waivers: Waivers): GatedComparison {
  const mode = policy.mode ?? DEFAULT_MODE;
  const blocking = new Set(blockingChanges(comparison, mode));
  const tolerated = new Set(toleratedChanges(comparison, mode));
  const gated = (change: Change): GatedChange => {
    if (!blocking.has(change)) return { ...change, effect: tolerated.has(change) ? "tolerated" : "passes" };
    if (about.versions?.declared === "major") return { ...change, effect: "major" };
    const waiver = waivers.take(change.fingerprint);
    return waiver ? { ...change, effect: "waived", waiver } : { ...change, effect: "blocks" };
  };
  const changes = comparison.changes.map(gated);
  const status = statusOf(
    [{ kind: comparison.kind, changes: changes.filter(({ effect }) => effect === "blocks") }],
    mode,
  );
  return { ...comparison, changes, mode, status, ...about };
}

/** Throws what a comparison would throw for this side: a file that nothing is held against must still be sound. */
export function validateSide(side: Side): void {
  compareDocuments(side, side);
}
