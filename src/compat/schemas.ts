import type { SchemaNode } from "../schema/node.js";
import { Positions } from "./assumption/positions.js";
import { describeBreak, describeUnlisted, describeUnplaced } from "./breaks/describe.js";
import { type Listing, outcomeOf, ownBreaks } from "./breaks/search.js";
import { Sites } from "./breaks/sites.js";
import { BundleLedger } from "./bundle.js";
import type { Change, Direction, NamedComparison } from "./change.js";
import { contractFindings } from "./contract/findings.js";
import { Pairs } from "./contract/pairs.js";
import { Edits } from "./contract/untouched.js";
import { byGravity, type Finding, fingerprinted } from "./finding.js";
import { type Exhibit, Inquiry } from "./inquiry.js";
import { mergeFindings } from "./merge.js";
import type { ComparisonOptions } from "./options.js";
import { bumpFor, largestBump } from "./policy.js";
import { Prover } from "./prover.js";
import type { SharedDefinitions } from "./structure/definitions.js";

/** Two versions of one schema. */
export interface Subject extends Pick<NamedComparison, "name" | "kind"> {
  readonly old: SchemaNode;
  readonly next: SchemaNode;
  /** Its name in a bundle. */
  readonly definition?: string;
  /** Goes into its fingerprints. */
  readonly scope: string;
  readonly exhibits?: readonly Exhibit[];
}

/** Each subject adds this share of the budget at each stage, so that a hard one does not starve the rest. */
const SUBJECT_SHARE = 0.002;
/** Listing the breaks gets this share of the budget, and what the verdicts left. */
const FINDINGS_SHARE = 0.25;

/** Compares subjects that may share subschemas, with one solver and one budget: all verdicts first, then findings. */
export function compareSchemas(subjects: readonly Subject[], options: ComparisonOptions): NamedComparison[] {
  const roots = subjects.flatMap(({ old, next, exhibits = [] }) => [
    old,
    next,
    ...exhibits.flatMap((exhibit) => ("earlier" in exhibit ? exhibit.earlier : [])),
  ]);
  const prover = new Prover(roots, options.budget);
  const positions = options.writers === "any" ? undefined : new Positions(prover.solver);
  const decided = subjects.map((subject) => {
    const { old, next, exhibits = [] } = subject;
    prover.grant(SUBJECT_SHARE);
    const backward = new Inquiry("backward", old, next, prover, positions, exhibits);
    return { subject, inquiries: [backward, new Inquiry("forward", next, old, prover, positions, [])] };
  });

  prover.grant(FINDINGS_SHARE);
  prover.isRationed = true;
  const classifier = new Classifier(subjects, prover);
  const drafts = decided.map(({ subject, inquiries }) => classifier.draft(subject, inquiries));
  classifier.ledger.addUses();
  return drafts.map((draft) => classifier.finish(draft));
}

/** A subject with the changes that lie within it, leaving those within a bundle's other definitions. */
interface Draft {
  readonly subject: Subject;
  /** Backward, then forward. */
  readonly listings: readonly Listing[];
  readonly changes: readonly Change[];
  readonly isEdited: boolean;
}

class Classifier {
  readonly ledger = new BundleLedger();
  private readonly sites: Record<Direction, Sites>;
  private readonly edits: Edits;
  private readonly pairs: Pairs;

  constructor(
    subjects: readonly Subject[],
    private readonly prover: Prover,
  ) {
    const by = (own: "old" | "next", other: "old" | "next"): SharedDefinitions =>
      new Map(
        subjects.flatMap(({ definition: name, ...versions }) =>
          name === undefined ? [] : [[versions[own], { name, other: versions[other] }] as const],
        ),
      );
    const byOld = by("old", "next");
    this.sites = { backward: new Sites(prover, by("next", "old")), forward: new Sites(prover, byOld) };
    this.edits = new Edits(prover.solver);
    this.pairs = new Pairs(prover.solver, this.edits, byOld);
  }

  draft(subject: Subject, inquiries: readonly Inquiry[]): Draft {
    const { old, next, kind, scope, definition } = subject;
    const listings = inquiries.map((inquiry) => {
      this.prover.grant(SUBJECT_SHARE);
      return ownBreaks(inquiry, this.sites[inquiry.direction]);
    });
    const solved = listings.flatMap(({ inquiry, breaks }) =>
      breaks.map((found) => describeBreak(found, inquiry, kind)),
    );
    const isEdited = !this.edits.isUntouched(old, next);
    const { findings, uses } = isEdited ? contractFindings(old, next, this.pairs) : { findings: [], uses: [] };
    const changes = fingerprinted(mergeFindings(solved, findings), scope);
    if (definition !== undefined) this.ledger.record(definition, changes, uses);
    return { subject, listings, changes: [...changes.values()], isEdited };
  }

  /** Gives every verdict that is not `compatible` a finding as grave as itself. */
  finish({ subject, listings, changes: own, isEdited }: Draft): NamedComparison {
    const { name, kind, scope, definition } = subject;
    const changes = [...own];
    const more: Finding[] = [];
    for (const { inquiry, breaks, residue, isComplete } of listings) {
      const { verdict } = inquiry.whole;
      if (verdict === "compatible") continue;
      const isExplained = breaks.some(({ ruling }) => ruling.verdict === verdict || ruling.verdict === "breaking");
      if (!isComplete && (isExplained || verdict !== "unknown")) more.push(describeUnlisted(inquiry));
      if (residue) more.push(describeUnplaced(residue, inquiry, kind));
      if (isExplained || residue) continue;
      this.prover.grant(SUBJECT_SHARE);
      const found =
        definition === undefined ? undefined : this.ledger.explain(definition, inquiry, this.sites[inquiry.direction]);
      if (!found) more.push(describeUnplaced(inquiry.whole, inquiry, kind));
      else if ("repeat" in found) changes.push(found.repeat);
      else more.push(found.finding);
    }
    changes.push(...fingerprinted(more, scope).values());
    if (definition !== undefined) for (const change of changes) change.definition = definition;
    const [backward, forward] = listings as [Listing, Listing];
    const bump = largestBump([bumpFor({ changes, kind }), isEdited ? "patch" : "none"]);
    return {
      name,
      kind,
      backward: outcomeOf(backward),
      forward: outcomeOf(forward),
      bump,
      changes: changes.sort(byGravity),
    };
  }
}
