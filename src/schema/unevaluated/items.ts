import type { SchemaNode } from "../node.js";
import type { Reader } from "../reader.js";
import { Guards } from "./guards.js";

/**
 * Says `unevaluatedItems: rest` with ordinary keywords: after some evaluated prefix, each item fits `rest` or a
 * `contains` that applies.
 */
export function rewriteUnevaluatedItems(node: SchemaNode, rest: SchemaNode, reader: Reader): SchemaNode {
  const guards = new Guards(rest, reader);
  const anything = guards.node({});
  const prefixes = guards.evaluated(node, (each) => {
    if (each.items || (each !== node && each.unevaluated?.includes("items"))) return [Number.POSITIVE_INFINITY];
    return each.prefixItems ? [each.prefixItems.length] : each === node ? [0] : [];
  });
  const certain = Math.max(...[...prefixes].map(([length, guard]) => (guard === true ? length : 0)));
  if (certain === Number.POSITIVE_INFINITY) return anything;

  // An item that matches `contains` counts as evaluated only from 2020-12 on.
  const seesContains = node.dialect !== "2019-09";
  const contained = guards.evaluated(node, (each) => (seesContains && each.contains ? [each.contains] : []));
  return guards.cases(contained, (matched) => {
    const items = guards.either([rest, ...matched]) as SchemaNode;
    const after = (length: number): SchemaNode | true =>
      length === Number.POSITIVE_INFINITY ||
      guards.node({ prefixItems: length > 0 ? Array.from({ length }, () => anything) : undefined, items });
    const possible = [...prefixes].filter(([length]) => length >= certain);
    return guards.either(possible.map(([length, guard]) => guards.both(after(length), guard))) as SchemaNode;
  });
}
