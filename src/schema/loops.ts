import { SchemaError } from "./error.js";
import { MAX_SCHEMA_DEPTH } from "./limits.js";
import { inPlaceChildren, locationOf, type SchemaNode } from "./node.js";

const OPEN = -1;

/**
 * Refuses references that lead back to a schema without passing into a property or an item: validation would never
 * end, and the specification gives such a schema no meaning. Later layers may then recurse freely within one value.
 */
export function refuseLoops(targets: readonly SchemaNode[]): void {
  const heights = new Map<SchemaNode, number>();

  const heightOf = (node: SchemaNode, depth: number): number => {
    const known = heights.get(node);
    if (known === OPEN) {
      throw new SchemaError(locationOf(node), "this schema refers to itself without entering a property or an item");
    }
    if (depth + (known ?? 0) > MAX_SCHEMA_DEPTH) {
      throw new SchemaError(locationOf(node), `more than ${MAX_SCHEMA_DEPTH} references and combinators form a chain`);
    }
    if (known !== undefined) return known;
    heights.set(node, OPEN);
    let height = 0;
    for (const child of inPlaceChildren(node)) height = Math.max(height, 1 + heightOf(child, depth + 1));
    heights.set(node, height);
    return height;
  };

  for (const target of targets) heightOf(target, 0);
}
