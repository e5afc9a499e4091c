import { locationOf, type SchemaNode } from "../../schema/node.js";
import { append } from "../../view/groups.js";
import type { Finding } from "../finding.js";
import { undecided } from "../rules/general.js";
import { contextOf, extend, type Sighting, shallowestFirst, trailsFrom } from "../structure/trails.js";
import { list } from "../wording.js";
import type { Pair, Pairs } from "./pairs.js";
import type { Note } from "./versions.js";

/** What the contract rules find, and where the schema uses a bundle's other definitions. */
export function contractFindings(
  old: SchemaNode,
  next: SchemaNode,
  pairs: Pairs,
): { findings: Finding[]; uses: { definition: string; path: string }[] } {
  const groups = new Map<string, (Sighting<Pair> & { note: Note })[]>();
  const uses: { definition: string; path: string }[] = [];
  let unfinished: Finding[] = [];
  const root: Pair = { old: [old], next: [next], around: [] };
  for (const trail of trailsFrom(root, (place) => pairs.splitOf(place)?.edges ?? [])) {
    const split = pairs.splitOf(trail.place);
    if (!split) {
      unfinished = [unfinishedFinding(old, next)];
      break;
    }
    for (const definition of split.uses) uses.push({ definition, path: trail.path });
    for (const note of split.notes) {
      append(groups, `${note.owner.id} ${note.rule.id} ${note.detail}`, {
        note,
        trail,
        path: extend(trail.path, note.field?.name),
      });
    }
  }
  const findings = [...groups.values()].map((occurrences): Finding => {
    const first = occurrences.sort(shallowestFirst)[0] as (typeof occurrences)[number];
    const { rule, severity = rule.severity, owner, detail, field, message, ...rest } = first.note;
    const { uses, cases } = contextOf(first, occurrences);
    const where = cases.length > 0 ? ` This is where ${list(cases, "and")}.` : "";
    return {
      change: {
        rule: rule.id,
        direction: "both",
        severity,
        path: first.path,
        message: message + where,
        ...rest,
        ...uses,
      },
      identity: [first.trail.marks, detail],
      field: field && { ...field, route: first.trail.path + first.trail.marks },
    };
  });
  return { findings: [...findings, ...unfinished], uses };
}

function unfinishedFinding(old: SchemaNode, next: SchemaNode): Finding {
  const message = "The subschemas combine in too many ways to search them all for removed fields and changed meanings.";
  const fix = "Check for those yourself, and accept this finding.";
  const places = { old: locationOf(old), new: locationOf(next) };
  return {
    change: { rule: undecided.id, direction: "both", severity: "unknown", path: "", message, fix, ...places },
    identity: [],
  };
}
