import { append } from "../../collections/groups.js";
import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import { locationOf, type SchemaNode } from "../../schema/node.js";
import type { Solver } from "../../solver/solver.js";
import { type Aligned, type AlignedPlace, Aligner, type Alignment, align } from "../align/align.js";
import { isShownBy, placeOf, shallowestFirst } from "../align/paths.js";
import { atRoot, type Finding, type PairFinding } from "../finding.js";
import { deepDigestOf } from "../fingerprint.js";
import { undecided } from "../rules/general.js";
import { list } from "../wording.js";
import { annotationFindings } from "./annotations.js";
import { fieldFindings } from "./fields.js";
import { ignoredFindings } from "./ignored.js";
import { hasUnreadConstraints, nullableFindings, unreadFindings } from "./unread.js";

function findingsAt({ pair }: AlignedPlace): PairFinding[] {
  return [...annotationFindings(pair), ...ignoredFindings(pair), ...nullableFindings(pair), ...fieldFindings(pair)];
}

/** The changes that hurt readers although the solver sees none. Each is reported once, at its shallowest use. */
export function semanticFindings(
  { places, isComplete }: Alignment,
  old: SchemaNode,
  next: SchemaNode,
  find = findingsAt,
): Finding[] {
  const groups = new Map<string, (AlignedPlace & { finding: PairFinding })[]>();
  const known = new Map<Aligned, PairFinding[]>();
  for (const place of places) {
    const found = known.get(place.pair) ?? find(place);
    // Only `findingsAt` gives the same on every path to a pair.
    if (find === findingsAt) known.set(place.pair, found);
    for (const finding of found)
      append(groups, `${finding.owner.id} ${finding.rule.id} ${finding.detail}`, { finding, ...place });
  }
  const findings = [...groups.values()].map((occurrences): Finding => {
    const { finding, path: first, pair } = occurrences.sort(shallowestFirst)[0] as (typeof occurrences)[number];
    const { owner, field: name, ...rest } = finding;
    const { change, identity } = atRoot(rest);
    const { path, uses, cases } = placeOf(first, occurrences, name);
    const sentence = ` This is where ${list(cases, "and")}.`;
    return {
      change: Object.assign(change, uses.length > 0 ? { path, uses } : { path }),
      marks: first.marks,
      identity,
      // An undecided edit may be made again at another use.
      reach: change.severity === "unknown" ? uses.toSorted() : [],
      where: cases.length > 0 ? { sentence, isShownBy: (witness) => isShownBy(first, witness) } : undefined,
      field: name === undefined ? undefined : { name, owners: pair.old, route: first.pointer + first.marks },
    };
  });
  if (isComplete) return findings;
  const message =
    "The search for removed fields and changed meanings did not finish: the subschemas combine in too many ways, or a pattern cannot be matched.";
  const fix = "Check for those yourself, and accept this finding.";
  const unfinished = atRoot({ rule: undecided, message, fix, old: locationOf(old), new: locationOf(next) });
  return [
    ...findings,
    { ...unfinished, identity: [], extent: [deepDigestOf(next), jsonKey((next.source ?? null) as ExactValue)] },
  ];
}

/** Why the solver's proof that `reader` accepts all of `writer` falls short, if a constraint that it cannot read is new. */
export function unreadReason(writer: SchemaNode, reader: SchemaNode, solver: Solver): string | undefined {
  if (!hasUnreadConstraints([writer, reader])) return undefined;
  const alignment = align(writer, reader, new Aligner(solver));
  return semanticFindings(alignment, writer, reader, (place) => unreadFindings(place, "backward"))[0]?.change.message;
}
