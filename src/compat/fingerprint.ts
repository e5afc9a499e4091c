import { hash } from "node:crypto";
import { jsonKey } from "../json/equal.js";
import { type Place, SchemaNode } from "../schema/node.js";
import { target } from "./structure/parts.js";
import { tagsOf } from "./structure/unions.js";

export function fingerprintOf(...parts: string[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 12);
}

const LISTS = new Set(["allOf", "anyOf", "oneOf"]);

/**
 * Names a place in a way that outlives edits elsewhere: from the nearest definition, whoever uses it, and with a
 * branch known by its constants instead of its index. Findings are anchored in the old schema, which an author who
 * is working on the new one does not touch.
 */
export function anchorOf(place: Place, root: Place): string {
  const { uri } = place.document;
  return (place.document === root.document ? "" : uri.slice(uri.lastIndexOf("/") + 1)) + anchorInFile(place);
}

function anchorInFile(place: Place): string {
  const { parent, keyword = "", member = "" } = place;
  if (keyword === "$defs" || keyword === "definitions") return `#${member}`;
  const above = parent ? anchorInFile(parent) : "";
  if (!LISTS.has(keyword)) return `${above}/${keyword}/${member}`;
  if (!(place instanceof SchemaNode)) return above;
  const constants = [...tagsOf(place.if ?? place)].filter(([, values]) => values.length === 1);
  return (
    above +
    constants
      .map(([name, values]) => `[${name}=${values.map(jsonKey)}]`)
      .sort()
      .join("")
  );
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
