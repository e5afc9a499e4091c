import { childAt, type Segment } from "../json/pointer.js";
import type { JsonValue } from "../json/value.js";
import type { SourceLocation } from "../schema/location.js";
import { locationOf, type SchemaNode } from "../schema/node.js";
import type { Change, Direction, Severity } from "./change.js";
import { fingerprintOf } from "./fingerprint.js";
import type { Rule } from "./rules/rule.js";
import { byText } from "./wording.js";

/** A change before it has its fingerprint. */
export interface Finding {
  readonly change: Omit<Change, "fingerprint">;
  /** With the rule, the direction and the path, these make the fingerprint. First, the cases on the way to it. */
  readonly marks?: string;
  /** What is lost there. */
  readonly identity: readonly string[];
  /** What else decides how much is lost. Empty entries do not count. See `breaks/extent.ts`. */
  readonly extent?: readonly string[];
  /** Its paths, where a later edit could add to them. */
  readonly reach?: readonly string[];
  /** For a semantic finding within some cases: a sentence that names them, and whether a witness has them. */
  readonly where?: { readonly sentence: string; isShownBy(witness: JsonValue): boolean } | undefined;
  /** The breaks that it reports, by the keys of their obligations. */
  readonly keys?: readonly string[];
  /** Where it is about one field: its name, and for its object the old schema's nodes and its path's pointer and marks. */
  readonly field?:
    | { readonly name: string; readonly owners: readonly SchemaNode[]; readonly route: string }
    | undefined;
}

/** A change that hurts readers although every document validates, before it has a path. */
export interface SemanticFinding extends Pick<Change, "message" | "fix" | "old" | "new" | "rename" | "deprecated"> {
  readonly rule: Rule;
  /** In place of `both`. */
  readonly direction?: Direction;
  /** In place of the rule's own. */
  readonly severity?: Severity;
  /** Tells it from others of the same rule and path, in the fingerprint. */
  readonly detail?: string;
}

/** A semantic finding about one value, or about its member `field`. `owner` is the node that it concerns. */
export type PairFinding = SemanticFinding & { readonly owner: SchemaNode; readonly field?: string };

/** Puts a semantic finding at the root. */
export function atRoot({ rule, severity = rule.severity, detail = "", ...rest }: SemanticFinding): Finding {
  return { change: { rule: rule.id, direction: "both", severity, path: "", ...rest }, identity: [detail] };
}

export const MAJOR_VERSION = "or release a major version with an upgrader.";

const SEVERITIES: readonly Severity[] = ["breaking", "unknown", "conditional", "warning", "info"];
const DIRECTIONS: readonly Change["direction"][] = ["both", "backward", "forward"];

/** The gravest first, in an order that does not depend on how the schemas order their keys. */
export function byGravity(a: Finding["change"], b: Finding["change"]): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    DIRECTIONS.indexOf(a.direction) - DIRECTIONS.indexOf(b.direction) ||
    byText(a.path, b.path) ||
    byText(a.rule, b.rule) ||
    byText(a.message, b.message)
  );
}

/** Gives the change of each finding a fingerprint of its own, even where two have one identity. */
export function fingerprinted(
  findings: readonly Finding[],
  { scope, definition }: { scope: string; definition?: string },
): Map<Finding, Change> {
  const taken = new Set<string>();
  const changes = new Map<Finding, Change>();
  for (const finding of findings.toSorted((a, b) => byGravity(a.change, b.change))) {
    const { change, marks, identity, extent = [], reach = [], field } = finding;
    const { rule, direction, path } = change;
    const lost = [...identity, ...extent.filter(Boolean)];
    const loss = fingerprintOf(rule, direction, field?.name ?? "", ...lost);
    const cases = marks === undefined ? [] : [marks];
    let fingerprint = fingerprintOf(scope, definition ?? "", rule, direction, path, ...cases, ...lost, ...reach);
    while (taken.has(fingerprint)) fingerprint = fingerprintOf(fingerprint);
    taken.add(fingerprint);
    const marked = change as Change;
    marked.fingerprint = fingerprint;
    marked.loss = loss;
    if (definition !== undefined) marked.definition = definition;
    changes.set(finding, marked);
  }
  return changes;
}

/** How the drafts spell the fields of a node, where that is not the field's own name. */
const SPELLINGS: Partial<Record<keyof SchemaNode, readonly string[]>> = {
  types: ["type"],
  values: ["const", "enum"],
  minimum: ["minimum", "format"],
  maximum: ["maximum", "format"],
  ifTrue: ["then"],
  ifFalse: ["else"],
  prefixItems: ["prefixItems", "items"],
  items: ["additionalItems", "items"],
  dependentRequired: ["dependentRequired", "dependencies"],
  dependentSchemas: ["dependentSchemas", "dependencies"],
};

/** The location of a node's keyword, or of the node where it has none such. */
export function keywordLocation(node: SchemaNode, field: keyof SchemaNode, member?: Segment): SourceLocation {
  const keyword = (SPELLINGS[field] ?? [field]).find((name) => childAt(node.source, name) !== undefined);
  if (keyword === undefined) return locationOf(node);
  const isWritten = member !== undefined && childAt(childAt(node.source, keyword), member) !== undefined;
  return isWritten ? locationOf(node, keyword, member) : locationOf(node, keyword);
}
