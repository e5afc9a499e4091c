import { hash } from "node:crypto";
import { jsonKey } from "../json/equal.js";
import { childAt, formatPointer, parsePointer, valueAt } from "../json/pointer.js";
import { type Place, pointerOf, SchemaNode } from "../schema/node.js";
import { target } from "./structure/parts.js";

export function fingerprintOf(...parts: string[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 12);
}

const DEFINITIONS = new Set(["$defs", "definitions"]);
const BRANCHES = new Set(["allOf", "anyOf", "oneOf"]);
const NAMED = new Set(["properties", "patternProperties", "dependentSchemas", "dependencies"]);

/**
 * Names a place in a way that outlives edits elsewhere: from the nearest definition, whoever uses it, and with a
 * branch known by its constants instead of its index. Findings are anchored in the old schema, which an author who
 * is working on the new one does not touch.
 */
export function anchorOf(place: Place, root: Place): string {
  const { uri, value } = place.document;
  const segments = (parsePointer(pointerOf(place)) as string[]).values();
  let anchor = "";
  let schema = value;
  for (const keyword of segments) {
    const hasMember = DEFINITIONS.has(keyword) || BRANCHES.has(keyword) || NAMED.has(keyword);
    const steps = hasMember ? [keyword, segments.next().value ?? ""] : [keyword];
    schema = valueAt(schema, steps);
    if (DEFINITIONS.has(keyword)) anchor = `#${steps[1]}`;
    else anchor += BRANCHES.has(keyword) ? constantsOf(childAt(schema, "if") ?? schema) : formatPointer(steps);
  }
  return place.document === root.document ? anchor : uri.slice(uri.lastIndexOf("/") + 1) + anchor;
}

function constantsOf(schema: unknown): string {
  const constants = Object.entries(childAt(schema, "properties") ?? {}).flatMap(([name, property]) => {
    const values = childAt(property, "enum") ?? [childAt(property, "const")];
    const isConstant = Array.isArray(values) && values.length === 1 && values[0] !== undefined;
    return isConstant ? `[${name}=${jsonKey(values[0])}]` : [];
  });
  return constants.sort().join("");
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
    const { id, source, document, parent, keyword, member, values, ...assertions } = target(part);
    const fields = Object.entries(assertions).filter(([, value]) => value !== undefined);
    return outline(new Map([...fields, ["values", values?.map(jsonKey)]]), depth - 1);
  }
  if (part instanceof Map) return `{${[...part].map(([key, value]) => `${key}:${outline(value, depth)}`).sort()}}`;
  return Array.isArray(part) ? `[${part.map((item) => outline(item, depth)).sort()}]` : String(part);
}
