import { append } from "../../collections/groups.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { OBJECT } from "../../schema/types.js";
import type { Tags } from "../../view/tags.js";
import { extend, isShownBy, type Path, pathsFrom, shallowestFirst, stepsBack } from "../align/paths.js";
import type { Outcome, Verdict } from "../change.js";
import type { CheckOutcome, InclusionCheck } from "../inclusion-check.js";
import type { Obligation } from "../rules/obligation.js";
import { demandEverywhere } from "./residue.js";
import type { LocatedObligation, Subgoal, SubgoalStep } from "./subgoal.js";
import type { Subgoals } from "./subgoals.js";

/** An obligation, and one path to it. */
interface Occurrence {
  readonly path: Path<Subgoal, SubgoalStep>;
  /** The same for every use of a shared definition. */
  readonly key: string;
  readonly obligation: LocatedObligation;
}

export type Failure = Exclude<CheckOutcome, { verdict: "compatible" }>;

export interface Break extends Occurrence {
  readonly outcome: Failure;
  /** Every way to reach it, this one included. */
  readonly occurrences: readonly Occurrence[];
  /** Set where no witness has the tags of its cases, so that its message must not name them. */
  readonly lacksTags?: boolean;
}

export interface BreakList {
  readonly check: InclusionCheck;
  readonly breaks: readonly Break[];
  /** A further break, which lies beyond the paths that were followed. */
  readonly residue?: Failure;
  /** False where the budget ran out first. */
  readonly isComplete: boolean;
}

const GRAVITY: readonly Verdict[] = ["compatible", "conditional", "unknown", "breaking"];

export function isGraver(a: { verdict: Verdict }, b: { verdict: Verdict }): boolean {
  return GRAVITY.indexOf(a.verdict) > GRAVITY.indexOf(b.verdict);
}

/** The obligations that some document of the writer fails, leaving those within a bundle's other definitions. */
export function ownBreaks(check: InclusionCheck, subgoals: Subgoals): BreakList {
  const { whole, prover } = check;
  if (whole.verdict === "compatible") return { check, breaks: [], isComplete: true };
  const root = subgoals.rootOf(check.writer, check.reader);
  const edgesOf = (subgoal: Subgoal) => subgoals.splitOf(subgoal).edges.filter((edge) => edge.definition === undefined);
  const groups = new Map<string, Occurrence[]>();
  let untaken = 1;
  for (const path of pathsFrom(root, edgesOf)) {
    if (prover.exhausted) break;
    untaken += edgesOf(path.place).length - 1;
    for (const occurrence of occurrencesAt(path, check, subgoals)) append(groups, occurrence.key, occurrence);
  }

  const gravest = whole.verdict === "conditional" ? "conditional" : "breaking";
  const breaks: Break[] = [];
  const unsettled = new Map<Subgoal, Obligation[]>();
  for (const occurrences of groups.values()) {
    let worst: Break | undefined;
    for (const occurrence of occurrences.sort(shallowestFirst)) {
      const outcome = judge(occurrence, check);
      if (outcome.verdict === "unknown" && prover.exhausted) return { check, breaks, isComplete: false };
      if (outcome.verdict !== "compatible" && (!worst || isGraver(outcome, worst.outcome)))
        worst = { outcome, occurrences, ...occurrence };
      if (outcome.verdict === gravest) break;
    }
    const verdict = worst?.outcome.verdict;
    if (worst && (gravest === "breaking" || verdict === gravest)) breaks.push(withTags(worst, check));
    if (verdict === gravest || verdict === "unknown") continue;
    for (const [obligation, subgoal] of new Map(occurrences.map(({ obligation, path }) => [obligation, path.place])))
      append(unsettled, subgoal, obligation);
  }
  if (untaken === 0 || unsettled.size === 0 || prover.exhausted)
    return { check, breaks, isComplete: !prover.exhausted };
  const residue = check.judge(demandEverywhere(root, unsettled, edgesOf));
  return {
    check,
    breaks,
    isComplete: residue.verdict !== "unknown",
    ...(residue.verdict === gravest && { residue }),
  };
}

/** Where the whole pair was too much for the solver, a witness for one obligation is still one for the pair. */
export function outcomeOf({ check: { whole }, breaks }: BreakList): Outcome {
  const broken = [whole, ...breaks.map(({ outcome }) => outcome)].find((outcome) => outcome.verdict === "breaking");
  return broken ? { verdict: "breaking", witness: broken.witness } : whole;
}

/** In a bundle, the nearest break within another definition that is as grave as this one's verdict. */
export function nearestBreak(
  check: InclusionCheck,
  subgoals: Subgoals,
  isWanted: (key: string) => boolean,
): Break | undefined {
  const root = subgoals.rootOf(check.writer, check.reader);
  for (const path of pathsFrom(root, (subgoal) => subgoals.splitOf(subgoal).edges)) {
    if (check.prover.exhausted) break;
    for (const occurrence of occurrencesAt(path, check, subgoals)) {
      const outcome = isWanted(occurrence.key) ? judge(occurrence, check) : undefined;
      if (outcome && outcome.verdict !== "compatible" && outcome.verdict === check.whole.verdict) {
        return withTags({ ...occurrence, outcome, occurrences: [occurrence] }, check);
      }
    }
  }
  return undefined;
}

function occurrencesAt(
  path: Path<Subgoal, SubgoalStep>,
  { direction }: InclusionCheck,
  subgoals: Subgoals,
): Occurrence[] {
  return subgoals.splitOf(path.place).obligations.map((obligation) => {
    const { rules, field, member, segment, detail } = obligation;
    const what = `${field} ${member} ${extend("", segment)}/${detail}`;
    const key = `${direction} ${obligation.reader.id} ${rules[direction].id} ${what}`;
    return { key, obligation, path };
  });
}

/** The obligation as a demand on the whole document. `when` narrows it at each case. */
function demandOf({ obligation, path }: Occurrence, when = (inner: SchemaNode, _tags?: Tags) => inner): SchemaNode {
  return stepsBack(path).reduce(
    (inner, step) => step.demand(when(inner, step.tags)),
    when(obligation.schema, obligation.tags),
  );
}

function judge(occurrence: Occurrence, check: InclusionCheck, demand = demandOf(occurrence)): CheckOutcome {
  const { field, member } = occurrence.obligation;
  return check.judge(demand, field === "properties" ? String(member) : undefined);
}

/** A value also falls under a case by leaving an optional tag out. This looks for a witness that spells the tags out. */
function withTags(found: Break, check: InclusionCheck): Break {
  const { outcome, obligation, path } = found;
  if (outcome.verdict === "unknown" || ![obligation, ...stepsBack(path)].some(({ tags }) => tags?.size)) return found;
  if (!obligation.tags && isShownBy(path, outcome.witness)) return found;
  const demand = demandOf(found, whenTagged);
  if (!check.prover.solver.accepts(demand, outcome.witness)) return found;
  const tagged = judge(found, check, demand);
  return tagged.verdict === outcome.verdict ? { ...found, outcome: tagged } : { ...found, lacksTags: true };
}

function whenTagged(inner: SchemaNode, tags: Tags = new Map()): SchemaNode {
  if (tags.size === 0) return inner;
  const properties = new Map([...tags].map(([name, values]) => [name, derive(inner, { values })]));
  return derive(inner, { if: derive(inner, { types: OBJECT, required: [...tags.keys()], properties }), ifTrue: inner });
}
