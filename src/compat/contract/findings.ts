import type { SchemaNode } from "../../schema/node.js";
import { byText, type Finding } from "../finding.js";
import { anchorOf } from "../fingerprint.js";
import { append } from "../structure/children.js";
import { type Edge, edgesBack, extend, type Trail, trailsFrom } from "../structure/trails.js";
import { list } from "../wording.js";
import type { Note } from "./note.js";
import type { Pair, Pairs } from "./pairs.js";

type PairTrail = Trail<Pair, Edge<Pair>>;

/** What the contract rules find, and where the schema uses a bundle's other definitions. */
export function contractFindings(
  old: SchemaNode,
  next: SchemaNode,
  pairs: Pairs,
): { findings: Finding[]; uses: { definition: string; path: string }[] } {
  const groups = new Map<string, { note: Note; trail: PairTrail; path: string }[]>();
  const uses: { definition: string; path: string }[] = [];
  const root: Pair = { old: [old], next: [next], around: [] };
  for (const trail of trailsFrom(root, ({ place }: PairTrail) => pairs.splitOf(place).edges)) {
    const split = pairs.splitOf(trail.place);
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
    occurrences.sort((a, b) => a.path.split("/").length - b.path.split("/").length || byText(a.path, b.path));
    const { note, trail, path } = occurrences[0] as (typeof occurrences)[number];
    const { rule, severity = rule.severity, owner, detail, field, message, ...rest } = note;
    const labels = occurrences.length > 1 ? [] : edgesBack(trail).flatMap(({ label }) => label ?? []);
    const where = labels.length > 0 ? ` This is where ${list(labels.reverse(), "and")}.` : "";
    const others = [...new Set(occurrences.map((occurrence) => occurrence.path))].filter((other) => other !== path);
    return {
      change: {
        rule: rule.id,
        direction: "both",
        severity,
        path,
        message: message + where,
        ...rest,
        ...(others.length > 0 && { uses: others }),
      },
      identity: [anchorOf(owner, old), detail],
      field,
    };
  });
  return { findings, uses };
}
