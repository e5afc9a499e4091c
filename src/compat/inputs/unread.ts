import { jsonKey } from "../../json/equal.js";
import type { Segment } from "../../json/pointer.js";
import { type ExactValue, isJsonObject } from "../../json/value.js";
import { derive } from "../../schema/node.js";
import type { SemanticFinding } from "../finding.js";
import { undecided } from "../rules/general.js";
import type { Subject } from "../subject.js";
import type { Part } from "./part.js";
import { otherWrapper } from "./wrappers.js";

/** The finding for something that changed and was not read. `content` is both versions, so a waiver covers just this edit. */
export function unreadFinding(
  message: string,
  content: unknown,
  old: Part | undefined,
  next: Part | undefined,
): SemanticFinding {
  const fix = "Check the change yourself, and accept this finding.";
  const places = { ...(old && { old: old.locate() }), ...(next && { new: next.locate() }) };
  return { rule: undecided, detail: jsonKey(content as ExactValue), message, fix, ...places };
}

/** A finding for each member that holds schemas and changed, leaving the keys that were read. */
export function unreadMembers(old: Part, next: Part, read: readonly Segment[]): SemanticFinding[] {
  const keys = new Set([old, next].flatMap(({ value }) => (isJsonObject(value) ? Object.keys(value) : [])));
  return [...keys].flatMap((key) => {
    if (read.includes(key)) return [];
    const [was, now] = [old.get(key) ?? null, next.get(key) ?? null] as [ExactValue, ExactValue];
    if (!otherWrapper([{ [key]: was }, { [key]: now }]) || jsonKey(was) === jsonKey(now)) return [];
    const message = `${JSON.stringify(key)} has changed, and holds schemas that are not compared.`;
    return unreadFinding(message, [key, was, now], old.at(key), next.at(key));
  });
}

/** A subject with no schemas to compare, which only carries findings. */
export function subjectOf(
  heading: Pick<Subject, "name" | "kind" | "scope">,
  place: Part,
  findings: readonly SemanticFinding[],
): Subject {
  const anything = derive({ document: place.document, parent: undefined, keyword: undefined, member: undefined });
  return { ...heading, old: anything, next: anything, findings };
}
