import { hash } from "node:crypto";
import { oncePer } from "../collections/once.js";
import { jsonKey } from "../json/equal.js";
import { applicable, type Field, isField, SchemaNode, subschemasOf } from "../schema/node.js";
import { target } from "../view/parts.js";

// Digests go into fingerprints, which users store, so they must come out the same in every release. They do not depend
// on annotations, on the order of keys and branches, or on where a subschema is written.

export function fingerprintOf(...parts: string[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 12);
}

const SHALLOW_DEPTH = 3;
/** A deep digest has every subschema in it, each with what lies this many levels below. */
const DEEP_CONTEXT = 8;

/** The fields that assert something, by name. `values` is there even where a node has none. */
const assertionsOf = oncePer((node: SchemaNode): Map<string, unknown> => {
  const assertions = new Map<string, unknown>();
  for (const field in node) {
    const content = node[field as Field];
    if (content !== undefined && isField(field)) assertions.set(field, content);
  }
  return assertions.set("values", node.values?.map(jsonKey));
});

function outline(part: unknown, ofNode: (node: SchemaNode) => string): string {
  if (part instanceof SchemaNode) return ofNode(target(part));
  if (!(part instanceof Map))
    return Array.isArray(part) ? `[${part.map((item) => outline(item, ofNode)).sort()}]` : String(part);
  const entries: string[] = [];
  for (const [key, value] of part) entries.push(`${key}:${outline(value, ofNode)}`);
  return `{${entries.sort()}}`;
}

/** The first levels of a subschema, and whether they tell all that it asserts. */
function shallow(root: SchemaNode): { text: string; isWhole: boolean } {
  let isWhole = true;
  const to =
    (depth: number) =>
    (node: SchemaNode): string => {
      if (depth === 0 || (node.prefixItems?.length ?? 0) > 1) isWhole = false;
      return depth === 0 ? "" : outline(assertionsOf(node), to(depth - 1));
    };
  return { text: outline(root, to(SHALLOW_DEPTH)), isWhole };
}

/** Tells a subschema from its siblings by its first levels. */
export function digestOf(node: SchemaNode): string {
  return fingerprintOf(shallow(node).text);
}

/** What `digestOf` leaves out of some subschemas: nothing, unless one is deep or has items in an order. */
export function beyondDigest(...nodes: SchemaNode[]): string {
  return nodes.every((node) => shallow(node).isWhole) ? "" : nodes.map(deepDigestOf).join();
}

/** For each depth: a node's signature, and its height as far as that depth. Past its height, the signature stays the same. */
const memos = oncePer((_node: SchemaNode) => ({ signatures: [] as string[], heights: [] as number[] }));

function heightOf(node: SchemaNode, depth: number): number {
  if (depth === 0) return 0;
  const { heights } = memos(node);
  heights[depth] ??= 1 + childrenOf(node).reduce((most, child) => Math.max(most, heightOf(child, depth - 1)), 0);
  return heights[depth];
}

function signatureOf(node: SchemaNode, depth: number): string {
  if (depth === 0) return "";
  const [{ signatures }, at] = [memos(node), heightOf(node, depth)];
  const below = (child: SchemaNode): string => signatureOf(target(child), depth - 1);
  signatures[at] ??= fingerprintOf(outline(assertionsOf(node), below), ...(node.prefixItems ?? []).map(below));
  return signatures[at];
}

const childrenOf = oncePer((node: SchemaNode) => subschemasOf(node).map(target));

/** Changes with anything that a subschema asserts, at any depth and through recursion. */
export function deepDigestOf(node: SchemaNode): string {
  const all = applicable([target(node)], childrenOf).map((each) => signatureOf(each, DEEP_CONTEXT));
  return fingerprintOf(all[0] as string, ...[...new Set(all)].sort());
}
