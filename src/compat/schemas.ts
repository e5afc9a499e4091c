import type { SchemaNode } from "../schema/node.js";
import { Positions } from "./assumption/positions.js";
import { describeBreak, describeUnlisted, describeWhole } from "./breaks/describe.js";
import { type Break, ownBreaks } from "./breaks/search.js";
import { type SharedDefinitions, Sites } from "./breaks/sites.js";
import type { Assumption, Change, Direction, NamedComparison, Outcome } from "./change.js";
import { contractFindings } from "./contract/findings.js";
import { Pairs } from "./contract/pairs.js";
import { Edits } from "./contract/untouched.js";
import { byGravity, type Finding, fingerprinted } from "./finding.js";
import { inherit, linkUses } from "./inherit.js";
import { type Exhibit, Inquiry } from "./inquiry.js";
import { mergeFindings } from "./merge.js";
import type { ComparisonOptions } from "./options.js";
import { bumpFor, largestBump } from "./policy.js";
import { Prover } from "./prover.js";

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

/** A subject's comparison while it is being put together. */
export interface Case {
  readonly subject: Subject;
  readonly inquiries: readonly Inquiry[];
  readonly breaks: ReadonlyMap<Inquiry, { breaks: Break[]; isComplete: boolean }>;
  readonly changes: Change[];
  /** The change that reports each break, by the break's key. */
  readonly reported: ReadonlyMap<string, Change>;
  readonly uses: readonly { definition: string; path: string }[];
}

/** Each subject adds this share of the budget for its verdicts, and as much for its findings. */
const SUBJECT_SHARE = 0.002;
/** Listing the breaks gets this share of the budget, and what the verdicts left. */
const FINDINGS_SHARE = 0.25;

/** Compares subjects that may share subschemas, with one solver and one budget. */
export function compareSchemas(
  subjects: readonly Subject[],
  { writers = "declared", budget }: ComparisonOptions,
): NamedComparison[] {
  const earlier = subjects.flatMap(({ exhibits = [] }) =>
    exhibits.flatMap((exhibit) => ("earlier" in exhibit ? exhibit.earlier : [])),
  );
  const prover = new Prover([...subjects.flatMap(({ old, next }) => [old, next]), ...earlier], budget);
  const positions = writers === "declared" ? new Positions(prover.solver) : undefined;
  const inquiries = subjects.map(({ old, next, exhibits = [] }) => {
    prover.grant(SUBJECT_SHARE);
    return [
      new Inquiry("backward", old, next, prover, positions, exhibits),
      new Inquiry("forward", next, old, prover, positions, []),
    ];
  });

  const byOld = sharedDefinitions(subjects, "old", "next");
  const sites: Record<Direction, Sites> = {
    backward: new Sites(prover, sharedDefinitions(subjects, "next", "old")),
    forward: new Sites(prover, byOld),
  };
  const edits = new Edits(prover.solver);
  const pairs = new Pairs(prover.solver, edits, byOld);
  prover.grant(FINDINGS_SHARE);
  const cases = subjects.map((subject, index): Case => {
    const open = (inquiries[index] as Inquiry[]).filter(({ whole }) => whole.verdict !== "compatible");
    const breaks = new Map(
      open.map((inquiry) => {
        prover.grant(SUBJECT_SHARE);
        return [inquiry, ownBreaks(inquiry, sites[inquiry.direction])];
      }),
    );
    const solved = [...breaks].flatMap(([inquiry, own]) =>
      own.breaks.map((found) => describeBreak(found, inquiry, subject.kind)),
    );
    const { findings, uses } = edits.isUntouched(subject.old, subject.next)
      ? { findings: [], uses: [] }
      : contractFindings(subject.old, subject.next, pairs);
    const changes = fingerprinted(mergeFindings(solved, findings), subject.scope);
    const reported = new Map(
      [...changes].flatMap(([{ keys = [] }, change]) => keys.map((key) => [key, change] as const)),
    );
    return {
      subject,
      inquiries: inquiries[index] as Inquiry[],
      breaks,
      changes: [...changes.values()],
      reported,
      uses,
    };
  });

  const originals = linkUses(cases);
  return cases.map((each): NamedComparison => {
    const { name, kind, old, next, scope, definition } = each.subject;
    const rest: Finding[] = [];
    for (const [inquiry, { breaks, isComplete }] of each.breaks) {
      const { verdict } = inquiry.whole;
      const isExplained = breaks.some(({ ruling }) => ruling.verdict === verdict || ruling.verdict === "breaking");
      if (!isExplained) prover.grant(SUBJECT_SHARE);
      const found =
        isExplained || definition === undefined ? undefined : inherit(inquiry, sites[inquiry.direction], originals);
      if (found && "fingerprint" in found) each.changes.push(found);
      else if (found) rest.push(found);
      else if (!isExplained) rest.push(...describeWhole(inquiry, kind));
      if (!isComplete && verdict !== "conditional" && (isExplained || verdict === "breaking"))
        rest.push(describeUnlisted(inquiry));
    }
    const changes = [...each.changes, ...fingerprinted(rest, scope).values()].sort(byGravity);
    if (definition !== undefined) for (const change of changes) change.definition = definition;
    const [backward, forward] = each.inquiries.map((inquiry) =>
      outcomeOf(inquiry, each.breaks.get(inquiry)?.breaks ?? []),
    ) as [Outcome, Outcome];
    const bump = largestBump([bumpFor({ changes, kind }), edits.isUntouched(old, next) ? "none" : "patch"]);
    return { name, kind, backward, forward, bump, changes };
  });
}

function sharedDefinitions(
  subjects: readonly Subject[],
  reader: "old" | "next",
  writer: "old" | "next",
): SharedDefinitions {
  return new Map(
    subjects.flatMap((subject) =>
      subject.definition === undefined
        ? []
        : [[subject[reader], { name: subject.definition, writer: subject[writer] }] as const],
    ),
  );
}

function outcomeOf({ whole }: Inquiry, breaks: readonly Break[]): Outcome {
  const rulings = [whole, ...breaks.map(({ ruling }) => ruling)];
  if (whole.verdict === "conditional") {
    const all = rulings.flatMap((ruling): Assumption[] => (ruling.verdict === "conditional" ? ruling.assumptions : []));
    return { ...whole, assumptions: [...new Map(all.map((each) => [JSON.stringify(each), each])).values()] };
  }
  // Where the whole pair was too much for the solver, a witness for one obligation is still one for the pair.
  const broken = rulings.find((ruling) => ruling.verdict === "breaking");
  return broken ? { verdict: "breaking", witness: broken.witness } : whole;
}
