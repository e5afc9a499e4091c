import { Aligner, align } from "./align/align.js";
import { describeBreak, describeUnlisted, describeUnplaced } from "./breaks/describe.js";
import { type BreakList, outcomeOf, ownBreaks } from "./breaks/search.js";
import { Subgoals } from "./breaks/subgoals.js";
import { BundleLedger } from "./bundle.js";
import type { Change, Direction, NamedComparison } from "./change.js";
import { atRoot, byGravity, type Finding, fingerprinted } from "./finding.js";
import { withForks } from "./forks.js";
import type { InclusionCheck } from "./inclusion-check.js";
import { mergeFindings } from "./merge.js";
import { bumpFor, largestBump } from "./policy.js";
import type { Prover } from "./prover.js";
import { semanticFindings } from "./semantic/findings.js";
import { type Subject, sharedDefinitions } from "./subject.js";

/** A subject with the changes that lie within it, leaving those within a bundle's other definitions. */
interface Draft {
  readonly subject: Subject;
  /** Backward, then forward. */
  readonly lists: readonly BreakList[];
  readonly changes: readonly Change[];
  readonly isEdited: boolean;
}

/** Turns verdicts into findings: a draft of each subject first, since one may be explained by another's. */
export class Classifier {
  readonly ledger = new BundleLedger();
  private readonly subgoals: Record<Direction, Subgoals>;
  private readonly aligner: Aligner;

  constructor(
    subjects: readonly Subject[],
    private readonly prover: Prover,
  ) {
    const byOld = sharedDefinitions(subjects, "old");
    this.subgoals = {
      backward: new Subgoals("backward", prover, sharedDefinitions(subjects, "next")),
      forward: new Subgoals("forward", prover, byOld),
    };
    this.aligner = new Aligner(prover.solver, byOld);
  }

  draft(subject: Subject, checks: readonly InclusionCheck[]): Draft {
    const { old, next, kind, definition, presence } = subject;
    if (presence) {
      const lists = checks.map((check) => ({ check, breaks: [], isComplete: true }));
      return { subject, lists, changes: [], isEdited: true };
    }
    const lists = checks.map((check) => {
      this.prover.nextSubject();
      return ownBreaks(check, this.subgoals[check.direction]);
    });
    const solved = lists.flatMap(({ check, breaks }) => breaks.map((found) => describeBreak(found, check, kind)));
    const isEdited = !this.aligner.edits.isUntouched(old, next);
    const alignment = isEdited ? align(old, next, this.aligner) : { places: [], isComplete: true };
    const merged = mergeFindings(solved, semanticFindings(alignment, old, next));
    // In a bundle, a change to a definition has the fingerprint of that definition.
    const changes = fingerprinted(definition === undefined ? withForks(merged, old, next) : merged, subject);
    if (definition !== undefined) this.ledger.record(definition, changes, alignment);
    return { subject, lists, changes: [...changes.values()], isEdited };
  }

  finish({ subject, lists, changes: own, isEdited }: Draft): NamedComparison {
    const { name, kind, presence, findings = [] } = subject;
    const changes = [...own];
    const more = findings.map(atRoot);
    for (const list of presence ? [] : lists) this.explain(list, subject, more, changes);
    changes.push(...fingerprinted(more, subject).values());
    const [backward, forward] = lists as [BreakList, BreakList];
    return {
      name,
      kind,
      ...(presence && { presence }),
      backward: outcomeOf(backward),
      forward: outcomeOf(forward),
      bump: largestBump([bumpFor({ changes, kind }), isEdited || subject.isEdited ? "patch" : "none"]),
      changes: changes.sort(byGravity),
    };
  }

  /** Gives a verdict that is not `compatible` a finding as grave as itself: a new one, or a repeat of another's. */
  private explain(list: BreakList, { kind, definition }: Subject, findings: Finding[], repeats: Change[]): void {
    const { check, breaks, residue, isComplete } = list;
    const { whole, direction } = check;
    if (whole.verdict === "compatible") return;
    const isExplained = breaks.some(
      ({ outcome }) => outcome.verdict === whole.verdict || outcome.verdict === "breaking",
    );
    if (!isComplete && (isExplained || whole.verdict !== "unknown")) findings.push(describeUnlisted(check));
    if (residue) findings.push(describeUnplaced(residue, check, kind));
    if (isExplained || residue) return;
    this.prover.nextSubject();
    const found =
      definition === undefined ? undefined : this.ledger.explain(definition, check, this.subgoals[direction]);
    if (found && "fingerprint" in found) repeats.push(found);
    else findings.push(found ?? describeUnplaced(whole, check, kind));
  }
}
