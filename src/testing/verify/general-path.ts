import { appendPointer, parsePointer } from "../../json/pointer.js";
import { applicable, type SchemaNode } from "../../schema/node.js";
import { UNDECLARED_NAMES } from "../generate/objects.js";
import { isMap } from "../space/declared.js";
import type { Space } from "../space/space.js";

/**
 * A pointer into a value, which need not be valid, with `*` for each index and map key. `unwinds` leaves out its turns
 * through a recursive schema.
 */
export function generalPath(space: Space, pointer: string, unwinds = false): string {
  let [path, nodes] = ["", space.given];
  const firstPaths = new Map<SchemaNode, string>();
  for (const segment of parsePointer(pointer) ?? []) {
    const here = space.universe.space(...applicable(nodes));
    const records = unwinds ? here.nodes.filter((node) => node.properties) : [];
    path = records.map((node) => firstPaths.get(node)).find((first) => first !== undefined) ?? path;
    for (const node of records) firstPaths.set(node, path);
    const isIndex = /^\d{1,9}$/.test(segment) && !here.names.has(segment);
    const isKey = isMap(here) || here.hasPatterns;
    const isSpelt = here.names.has(segment) || UNDECLARED_NAMES.includes(segment) || !(isIndex || isKey);
    path = appendPointer(path, isSpelt ? segment : "*");
    nodes = here.child(
      isIndex && here.nodes.some((node) => node.items ?? node.prefixItems) ? Number(segment) : segment,
    ).given;
  }
  return path;
}
