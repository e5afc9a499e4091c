import { describeBreak, describeUnlisted, describeUnplaced } from "./breaks/describe.js";
import { type Listing, outcomeOf, ownBreaks } from "./breaks/search.js";
import { Sites } from "./breaks/sites.js";
import { BundleLedger } from "./bundle.js";
import type { Change, Direction, NamedComparison } from "./change.js";
import { contractFindings } from "./contract/findings.js";
import { Pairs } from "./contract/pairs.js";
import { Edits } from "./contract/untouched.js";
import { byGravity, type Finding, fingerprinted } from "./finding.js";
import type { Inquiry } from "./inquiry.js";
import { mergeFindings } from "./merge.js";
import { bumpFor, largestBump } from "./policy.js";
import type { Prover } from "./prover.js";
import { type Notice, type Subject, sharedDefinitions } from "./subject.js";

/** A subject with the changes that lie within it, leaving those within a bundle's other definitions. */
interface Draft {
  readonly subject: Subject;
  /** Backward, then forward. */
  readonly listings: readonly Listing[];
  readonly changes: readonly Change[];
  readonly isEdited: boolean;
}

/** Turns verdicts into findings: a draft of each subject first, since one may be explained by another's. */
export class Classifier {
  readonly ledger = new BundleLedger();
  private readonly sites: Record<Direction, Sites>;
  private readonly edits: Edits;
  private readonly pairs: Pairs;

  constructor(
    subjects: readonly Subject[],
    private readonly prover: Prover,
  ) {
    const byOld = sharedDefinitions(subjects, "old");
    this.sites = {
      backward: new Sites("backward", prover, sharedDefinitions(subjects, "next")),
      forward: new Sites("forward", prover, byOld),
    };
    this.edits = new Edits(prover.solver);
    this.pairs = new Pairs(prover.solver, this.edits, byOld);
  }

  draft(subject: Subject, inquiries: readonly Inquiry[]): Draft {
    const { old, next, kind, definition, presence } = subject;
    if (presence) {
      const listings = inquiries.map((inquiry) => ({ inquiry, breaks: [], isComplete: true }));
      return { subject, listings, changes: [], isEdited: true };
    }
    const listings = inquiries.map((inquiry) => {
      this.prover.nextSubject();
      return ownBreaks(inquiry, this.sites[inquiry.direction]);
    });
    const solved = listings.flatMap(({ inquiry, breaks }) =>
      breaks.map((found) => describeBreak(found, inquiry, kind)),
    );
    const isEdited = !this.edits.isUntouched(old, next);
    const { findings, uses } = isEdited ? contractFindings(old, next, this.pairs) : { findings: [], uses: [] };
    const changes = fingerprinted(mergeFindings(solved, findings), subject);
    if (definition !== undefined) this.ledger.record(definition, changes, uses);
    return { subject, listings, changes: [...changes.values()], isEdited };
  }

  finish({ subject, listings, changes: own, isEdited }: Draft): NamedComparison {
    const { name, kind, presence, notices = [] } = subject;
    const changes = [...own];
    const more = notices.map(findingOf);
    for (const listing of presence ? [] : listings) this.explain(listing, subject, more, changes);
    changes.push(...fingerprinted(more, subject).values());
    const [backward, forward] = listings as [Listing, Listing];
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
  private explain(listing: Listing, { kind, definition }: Subject, findings: Finding[], repeats: Change[]): void {
    const { inquiry, breaks, residue, isComplete } = listing;
    const { whole, direction } = inquiry;
    if (whole.verdict === "compatible") return;
    const isExplained = breaks.some(({ ruling }) => ruling.verdict === whole.verdict || ruling.verdict === "breaking");
    if (!isComplete && (isExplained || whole.verdict !== "unknown")) findings.push(describeUnlisted(inquiry));
    if (residue) findings.push(describeUnplaced(residue, inquiry, kind));
    if (isExplained || residue) return;
    this.prover.nextSubject();
    const found =
      definition === undefined ? undefined : this.ledger.explain(definition, inquiry, this.sites[direction]);
    if (found && "fingerprint" in found) repeats.push(found);
    else findings.push(found ?? describeUnplaced(whole, inquiry, kind));
  }
}

function findingOf({ rule, detail = "", ...rest }: Notice): Finding {
  return {
    change: { rule: rule.id, direction: "both", severity: rule.severity, path: "", ...rest },
    identity: [detail],
  };
}
