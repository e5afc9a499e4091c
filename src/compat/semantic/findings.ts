import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import { locationOf, type SchemaNode } from "../../schema/node.js";
import { append } from "../../view/groups.js";
import { oncePer } from "../../view/once.js";
import type { Aligned, Alignment } from "../align/align.js";
import { isShownBy, placeOf, shallowestFirst } from "../align/paths.js";
import { atRoot, type Finding, type PairFinding } from "../finding.js";
import { deepDigestOf } from "../fingerprint.js";
import { undecided } from "../rules/general.js";
import { list } from "../wording.js";
import { annotationFindings } from "./annotations.js";
import { fieldFindings } from "./fields.js";
import { ignoredFindings } from "./ignored.js";

const findingsIn = oncePer((pair: Aligned) => [
  ...annotationFindings(pair),
  ...ignoredFindings(pair),
  ...fieldFindings(pair),
]);

/** The changes that hurt readers although every document validates. Each is reported once, at its shallowest use. */
export function semanticFindings({ places, isComplete }: Alignment, old: SchemaNode, next: SchemaNode): Finding[] {
  const groups = new Map<string, (Alignment["places"][number] & { finding: PairFinding })[]>();
  for (const place of places) {
    for (const finding of findingsIn(place.pair))
      append(groups, `${finding.owner.id} ${finding.rule.id} ${finding.detail}`, { ...place, finding });
  }
  const findings = [...groups.values()].map((occurrences): Finding => {
    const { finding, path: first, pair } = occurrences.sort(shallowestFirst)[0] as (typeof occurrences)[number];
    const { owner, field: name, ...rest } = finding;
    const { change, identity } = atRoot(rest);
    const { path, uses, cases } = placeOf(first, occurrences, name);
    const sentence = ` This is where ${list(cases, "and")}.`;
    return {
      change: { ...change, path, ...uses },
      marks: first.marks,
      identity,
      where: cases.length > 0 ? { sentence, isShownBy: (witness) => isShownBy(first, witness) } : undefined,
      field: name === undefined ? undefined : { name, owners: pair.old, route: first.pointer + first.marks },
    };
  });
  if (isComplete) return findings;
  const message = "The subschemas combine in too many ways to search them all for removed fields and changed meanings.";
  const fix = "Check for those yourself, and accept this finding.";
  const unfinished = atRoot({ rule: undecided, message, fix, old: locationOf(old), new: locationOf(next) });
  return [
    ...findings,
    { ...unfinished, identity: [], extent: [deepDigestOf(next), jsonKey((next.source ?? null) as ExactValue)] },
  ];
}
