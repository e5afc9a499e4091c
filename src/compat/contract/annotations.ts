import { jsonEqual, jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import { locationOf, type SchemaNode } from "../../schema/node.js";
import { MAJOR_VERSION } from "../finding.js";
import { WATCHED_ANNOTATIONS } from "../rules/meaning.js";
import { conjuncts } from "../structure/parts.js";
import { quote } from "../wording.js";
import type { Note, Versions } from "./note.js";

/** The annotation nearest to the value wins, so one beside a `$ref` overrides the definition's. */
export function annotationNotes({ old, next, anywhere, around }: Versions): Note[] {
  const notes: Note[] = [];
  for (const { keyword, changed, dropped } of WATCHED_ANNOTATIONS) {
    const declares = (node: SchemaNode): boolean => node.source?.[keyword] !== undefined;
    const owner = old.find(declares);
    if (!owner) continue;
    const was = owner.source?.[keyword] as ExactValue;
    const direct = next.find(declares);
    const holders = direct ? [direct] : [...anywhere, ...around].filter(declares);
    if (holders.some((node) => jsonEqual(was, node.source?.[keyword] as ExactValue))) continue;
    const [holder] = holders;
    const now = holder?.source?.[keyword] as ExactValue | undefined;
    const rule = holder ? changed : dropped;
    const isBreak = rule.severity === "breaking";
    notes.push({
      rule,
      owner,
      detail: `${keyword} ${jsonKey(was)} ${now === undefined ? "" : jsonKey(now)}`,
      message: `The ${keyword} ${describeChange(was, now)}.${isBreak ? " Documents still validate, and are misread." : ""}`,
      ...(isBreak && { fix: `Put the new meaning in a new field, ${MAJOR_VERSION}` }),
      old: locationOf(owner, keyword),
      new: holder ? locationOf(holder, keyword) : locationOf(next[0] as SchemaNode),
    });
  }
  return notes;
}

export function hasWatchedAnnotation(node: SchemaNode): boolean {
  return conjuncts([node]).some(({ source }) =>
    WATCHED_ANNOTATIONS.some(({ keyword }) => source?.[keyword] !== undefined),
  );
}

function describeChange(was: ExactValue, now: ExactValue | undefined): string {
  if (now === undefined) return `was ${quote(was)} and is no longer given`;
  // Long values can be cut short before they differ.
  return quote(was) === quote(now) ? "has changed" : `was ${quote(was)} and is now ${quote(now)}`;
}
