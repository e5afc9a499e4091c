import { hash } from "node:crypto";
import { jsonKey } from "../json/equal.js";
import { propertyNamesOf, SchemaNode } from "../schema/node.js";
import { OBJECT } from "../schema/types.js";
import { conjuncts, target, typesOf } from "../view/parts.js";
import { tagsOf } from "../view/tags.js";

// A fingerprint knows a place by the way to it in the document, so it does not matter where the subschema is written.

export function fingerprintOf(...parts: string[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 12);
}

/** The properties that have one possible value, each with that value. */
export function constantsOf(node: SchemaNode): string {
  const constants = [...tagsOf(node)].filter(([, values]) => values.length === 1);
  return constants
    .map(([name, values]) => `${name}=${values.map(jsonKey)}`)
    .sort()
    .join();
}

/** Tells a branch or a condition from its siblings, by what is least likely to be edited. */
export function markOf(node: SchemaNode): string {
  const parts = conjuncts([node]);
  const sorted = (names: Iterable<string>): string => [...new Set(names)].sort().join();
  return constantsOf(node) || sorted(parts.flatMap((part) => part.required ?? [])) || sorted(propertyNamesOf(parts));
}

/** Marks the branches of an old union, where it has several for objects. A nullable object needs no mark. */
export function branchMarks(branches: readonly SchemaNode[]): (branch: SchemaNode) => string | undefined {
  const hasRivals = branches.filter((branch) => typesOf(branch) & OBJECT).length > 1;
  return (branch) => (hasRivals ? markOf(branch) : undefined);
}

/** How deep `digestOf` looks. It tells subschemas apart, and need not prove them equal. */
const DIGEST_DEPTH = 3;

/** Stands for what a subschema asserts, whatever its annotations, its key order and the references within it. */
export function digestOf(node: SchemaNode): string {
  return fingerprintOf(outline(node, DIGEST_DEPTH));
}

function outline(part: unknown, depth: number): string {
  if (part instanceof SchemaNode) {
    if (depth === 0) return "";
    const { id, dialect, source, document, parent, keyword, member, values, ...assertions } = target(part);
    const fields = Object.entries(assertions).filter(([, value]) => value !== undefined);
    return outline(new Map([...fields, ["values", values?.map(jsonKey)]]), depth - 1);
  }
  if (part instanceof Map) return `{${[...part].map(([key, value]) => `${key}:${outline(value, depth)}`).sort()}}`;
  return Array.isArray(part) ? `[${part.map((item) => outline(item, depth)).sort()}]` : String(part);
}
