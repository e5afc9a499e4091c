import { gather } from "../collections/groups.js";
import type { SourceLocation } from "../schema/location.js";
import { Aligner, align } from "./align/align.js";
import { describeBreak, describeUnlisted, describeUnplaced } from "./breaks/describe.js";
import { type BreakList, isGraver, outcomeOf, ownBreaks } from "./breaks/search.js";
import { Subgoals } from "./breaks/subgoals.js";
import { BundleLedger } from "./bundle.js";
import type { Change, Direction, NamedComparison, Outcome } from "./change.js";
import { atRoot, byGravity, type Finding, fingerprinted } from "./finding.js";
import { withForks } from "./forks.js";
import type { InclusionCheck } from "./inclusion-check.js";
import { mergeFindings } from "./merge.js";
import { bumpFor, largestBump } from "./policy.js";
import { type Prover, unlessOpaque } from "./prover.js";
import { semanticFindings } from "./semantic/findings.js";
import { hasUnreadConstraints, unreadFindings } from "./semantic/unread.js";
import { type Subject, sharedDefinitions } from "./subject.js";

/** A subject with the changes that lie within it, leaving those within a bundle's other definitions. */
interface Draft {
  readonly subject: Subject;
  /** Backward, then forward. */
  readonly lists: readonly BreakList[];
  readonly changes: readonly Change[];
  readonly isEdited: boolean;
  /** Its undecided changes that the solver knows nothing of, and the bundle's definitions that it uses. */
  readonly unread: readonly Change[];
  readonly uses: readonly string[];
}

/** Turns verdicts into findings: a draft of each subject first, since one may be explained by another's. */
export class Classifier {
  readonly ledger = new BundleLedger();
  private readonly drafts = new Map<string, Draft>();
  private readonly subgoals: Record<Direction, Subgoals>;
  /** Each aligns the writer with the reader. */
  private readonly aligners: Record<Direction, Aligner>;
  private readonly hasUnread: boolean;
  private isAnyUnread: boolean | undefined;

  constructor(
    subjects: readonly Subject[],
    private readonly prover: Prover,
  ) {
    const [byOld, byNext] = [sharedDefinitions(subjects, "old"), sharedDefinitions(subjects, "next")];
    this.subgoals = {
      backward: new Subgoals("backward", prover, byNext),
      forward: new Subgoals("forward", prover, byOld),
    };
    this.aligners = { backward: new Aligner(prover.solver, byOld), forward: new Aligner(prover.solver, byNext) };
    this.hasUnread = prover.solver.metUnread && hasUnreadConstraints(gather(subjects, ({ old, next }) => [old, next]));
  }

  draft(subject: Subject, checks: readonly InclusionCheck[]): Draft {
    const { old, next, kind, definition, presence } = subject;
    if (presence) {
      const lists = checks.map((check) => ({ check, breaks: [], isComplete: true }));
      return { subject, lists, changes: [], isEdited: true, unread: [], uses: [] };
    }
    let solved: Finding[] = [];
    const lists = checks.map((check) => {
      this.prover.nextSubject();
      const list = unlessOpaque(() => {
        const own = ownBreaks(check, this.subgoals[check.direction]);
        solved = solved.concat(own.breaks.map((found) => describeBreak(found, check, kind)));
        return own;
      });
      // With no break listed, `explain` reports the verdict itself.
      return list ?? { check, breaks: [], isComplete: true };
    });
    const isEdited = !this.aligners.backward.edits.isUntouched(old, next);
    const alignment = isEdited ? align(old, next, this.aligners.backward) : { places: [], isComplete: true };
    const semantic = semanticFindings(alignment, old, next);
    // That the alignment did not finish is said once.
    if (subject.findingsAt)
      semantic.push(...semanticFindings({ ...alignment, isComplete: true }, old, next, subject.findingsAt));
    for (const { direction, writer, reader } of isEdited && this.hasUnread ? checks : []) {
      const aligned = align(writer, reader, this.aligners[direction]);
      semantic.push(...semanticFindings(aligned, old, next, (place) => unreadFindings(place, direction)));
    }
    const merged = mergeFindings(solved, semantic);
    // In a bundle, a change to a definition has the fingerprint of that definition.
    const changes = fingerprinted(definition === undefined ? withForks(merged, old, next) : merged, subject);
    if (definition !== undefined) this.ledger.record(definition, changes, alignment);
    // A search that did not finish has no identity. It leaves the verdicts alone, unless it may have missed such a change.
    const unread = gather(changes, ([{ keys, identity }, change]) =>
      change.severity === "unknown" && !keys && (identity.length > 0 || this.hasUnread) ? change : [],
    );
    const draft = {
      subject,
      lists,
      changes: [...changes.values()],
      isEdited,
      unread,
      uses: gather(alignment.places, ({ pair }) => pair.uses),
    };
    if (definition !== undefined) this.drafts.set(definition, draft);
    return draft;
  }

  finish(draft: Draft): NamedComparison {
    const { subject, lists, changes: own, isEdited } = draft;
    const { name, kind, presence, findings = [] } = subject;
    const inherited = this.inheritedUnread(draft);
    const changes = [...own, ...inherited];
    const more = findings.map(atRoot);
    for (const list of presence ? [] : lists) this.explain(list, subject, more, changes);
    changes.push(...fingerprinted(more, subject).values());
    const [backward, forward] = lists.map((list): Outcome => {
      const outcome = outcomeOf(list);
      const doubt = [...draft.unread, ...inherited].find(
        ({ direction }) => direction === "both" || direction === list.check.direction,
      );
      if (!doubt || isGraver(outcome, { verdict: "conditional" })) return outcome;
      return { verdict: "unknown", reason: doubt.message, location: doubt.new as SourceLocation };
    }) as [Outcome, Outcome];
    return {
      name,
      kind,
      ...(presence && { presence }),
      backward,
      forward,
      bump: largestBump([bumpFor({ changes, kind }), isEdited || subject.isEdited ? "patch" : "none"]),
      changes: changes.sort(byGravity),
    };
  }

  /** Repeats the unread changes of the definitions that a subject uses, directly or not. */
  private inheritedUnread(draft: Draft): Change[] {
    this.isAnyUnread ??= [...this.drafts.values()].some(({ unread }) => unread.length > 0);
    if (!this.isAnyUnread) return [];
    const used = new Set([draft]);
    for (const { uses } of used) for (const name of uses) used.add(this.drafts.get(name) ?? draft);
    const { definition } = draft.subject;
    return gather([...used].slice(1), ({ unread }) =>
      unread.map((change) => ({ ...change, definition, inheritedFrom: change.definition })),
    );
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
      definition === undefined
        ? undefined
        : unlessOpaque(() => this.ledger.explain(definition, check, this.subgoals[direction]));
    if (found && "fingerprint" in found) repeats.push(found);
    else findings.push(found ?? describeUnplaced(whole, check, kind));
  }
}
