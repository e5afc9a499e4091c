import { describeBreak } from "./breaks/describe.js";
import { nearestBreak } from "./breaks/search.js";
import type { Sites } from "./breaks/sites.js";
import type { Change } from "./change.js";
import type { Finding } from "./finding.js";
import type { Inquiry } from "./inquiry.js";
import type { Case } from "./schemas.js";
import { append } from "./structure/children.js";

// In a bundle, a definition's change is reported in that definition's comparison. The others only point to it.

/** For each break, the change that reports it and the definition that has it. */
export type Originals = ReadonlyMap<string, { change: Change; definition: string }>;

const MOST_USES = 25;

/** Adds to each definition's changes the places in other definitions that use it. */
export function linkUses(cases: readonly Case[]): Originals {
  const users = new Map<string, string[]>();
  for (const { subject, uses } of cases) {
    for (const { definition, path } of uses) {
      if (definition !== subject.definition) append(users, definition, `${subject.definition ?? ""}${path}`);
    }
  }
  const originals = new Map<string, { change: Change; definition: string }>();
  for (const {
    subject: { definition },
    changes,
    reported,
  } of cases) {
    if (definition === undefined) continue;
    for (const [key, change] of reported) originals.set(key, { change, definition });
    const places = [...new Set(users.get(definition))].sort().slice(0, MOST_USES);
    if (places.length === 0) continue;
    for (const change of changes) change.uses = [...(change.uses ?? []), ...places.map((place) => place + change.path)];
  }
  return originals;
}

/**
 * Explains a verdict by a break in a definition that this one uses: as a repeat of that one's finding, or as a new
 * finding where the break is graver here than there.
 */
export function inherit(inquiry: Inquiry, sites: Sites, originals: Originals): Change | Finding | undefined {
  const { verdict } = inquiry.whole;
  const isAsGrave = (key: string): boolean => [verdict, "breaking"].includes(originals.get(key)?.change.severity ?? "");
  const found = nearestBreak(inquiry, sites, isAsGrave) ?? nearestBreak(inquiry, sites, (key) => !isAsGrave(key));
  if (!found) return undefined;
  const finding = describeBreak(found, inquiry, "definition");
  const original = isAsGrave(found.key) ? originals.get(found.key) : undefined;
  if (original)
    return { ...finding.change, fingerprint: original.change.fingerprint, inheritedFrom: original.definition };
  return { ...finding, identity: [...finding.identity, inquiry.reader.member?.toString() ?? ""] };
}
