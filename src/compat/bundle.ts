import { append } from "../collections/groups.js";
import type { Alignment } from "./align/align.js";
import { describeBreak } from "./breaks/describe.js";
import { nearestBreak } from "./breaks/search.js";
import type { Subgoals } from "./breaks/subgoals.js";
import type { Change } from "./change.js";
import type { Finding } from "./finding.js";
import type { InclusionCheck } from "./inclusion-check.js";

const MOST_USES = 25;

/** Sees to it that a change which several definitions of a bundle share is reported once, and the rest point to it. */
export class BundleLedger {
  /** The change that reports each break, by the break's key. */
  private readonly originals = new Map<string, Change>();
  private readonly changes = new Map<string, Change[]>();
  private readonly users = new Map<string, string[]>();

  /** Takes a definition's own changes, and marks those that another definition has reported already. */
  record(definition: string, changes: ReadonlyMap<Finding, Change>, { places }: Alignment): void {
    for (const { path, pair } of places) {
      for (const used of pair.uses) if (used !== definition) append(this.users, used, definition + path.pointer);
    }
    for (const [{ keys = [] }, change] of changes) {
      const original = change.direction === "both" ? undefined : this.originals.get(keys[0] ?? "");
      if (
        original?.severity === change.severity &&
        original.rule === change.rule &&
        original.direction === change.direction &&
        original.old?.pointer === change.old?.pointer
      ) {
        original.uses = [...(original.uses ?? []), definition + change.path];
        Object.assign(change, repeatOf(original));
        continue;
      }
      for (const key of keys) if (!this.originals.has(key)) this.originals.set(key, change);
      append(this.changes, definition, change);
    }
  }

  /** Once all is recorded: adds to each change the places where other definitions use the one that has it. */
  addUses(): void {
    for (const [definition, changes] of this.changes) {
      const places = [...new Set(this.users.get(definition))].sort().slice(0, MOST_USES);
      if (places.length === 0) continue;
      for (const change of changes) {
        change.uses = [...new Set([...(change.uses ?? []), ...places.map((place) => place + change.path)])];
      }
    }
  }

  /**
   * Explains a verdict by a break in a definition that this one uses: as a repeat of that one's change, or as a new
   * finding where the break is graver here than there.
   */
  explain(definition: string, check: InclusionCheck, subgoals: Subgoals): Change | Finding | undefined {
    const originalOf = (key: string): Change | undefined => {
      const original = this.originals.get(key);
      return original?.severity === check.whole.verdict || original?.severity === "breaking" ? original : undefined;
    };
    const found =
      nearestBreak(check, subgoals, (key) => originalOf(key) !== undefined) ??
      nearestBreak(check, subgoals, (key) => originalOf(key) === undefined);
    if (!found) return undefined;
    const finding = describeBreak(found, check, "definition");
    const original = originalOf(found.key);
    return original ? { ...finding.change, ...repeatOf(original), definition } : finding;
  }
}

function repeatOf({ fingerprint, loss, definition }: Change): Pick<Change, "fingerprint" | "loss" | "inheritedFrom"> {
  return { fingerprint, loss, inheritedFrom: definition };
}
