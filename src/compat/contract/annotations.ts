import { jsonEqual, jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import { locationOf, type SchemaNode } from "../../schema/node.js";
import { MAJOR_VERSION } from "../finding.js";
import { WATCHED_ANNOTATIONS } from "../rules/meaning.js";
import { conjuncts } from "../structure/parts.js";
import { quote } from "../wording.js";
import type { Note, Versions } from "./versions.js";

/** The annotation nearest to the value wins, so one beside a `$ref` overrides the definition's. */
export function annotationNotes({ old, next, elsewhere }: Versions): Note[] {
  const notes: Note[] = [];
  for (const { keyword, changed, dropped } of WATCHED_ANNOTATIONS) {
    const declares = (node: SchemaNode): boolean => node.source?.[keyword] !== undefined;
    const owners = old.filter(declares);
    const [owner] = owners;
    if (!owner) continue;
    const was = owner.source?.[keyword] as ExactValue;
    const direct = next.filter(declares);
    // A further declaration contradicts the inherited one, wherever it stands in an `allOf`.
    const deciding = direct.length > owners.length && owners.length === 1 ? direct : direct.slice(0, 1);
    const holders = direct.length > 0 ? deciding : elsewhere.filter(declares);
    const holder = holders.find((node) => !jsonEqual(was, node.source?.[keyword] as ExactValue));
    if (holders.length > 0 && !holder) continue;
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

/** Whether a node gives a value, or one of its fields, an annotation that `base` gives it too. */
export function overrides(node: SchemaNode, base: SchemaNode): boolean {
  const own = WATCHED_ANNOTATIONS.filter(({ keyword }) => node.source?.[keyword] !== undefined);
  if (own.length === 0 && !node.properties) return false;
  return conjuncts([base]).some(
    ({ source, properties }) =>
      own.some(({ keyword }) => source?.[keyword] !== undefined) ||
      [...(node.properties ?? [])].some(([name, field]) => {
        const inherited = properties?.get(name);
        return inherited !== undefined && overrides(field, inherited);
      }),
  );
}

function describeChange(was: ExactValue, now: ExactValue | undefined): string {
  if (now === undefined) return `was ${quote(was)} and is no longer given`;
  // Long values can be cut short before they differ.
  return quote(was) === quote(now) ? "has changed" : `was ${quote(was)} and is now ${quote(now)}`;
}
