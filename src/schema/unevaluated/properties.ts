import type { SchemaNode } from "../node.js";
import type { Reader } from "../reader.js";
import { Guards } from "./guards.js";

/**
 * Says `unevaluatedProperties: rest` with ordinary keywords. Each declared name is handled by itself (it fits `rest`,
 * or a branch that declares it holds), so the result grows with the names, not with the combinations of branches.
 */
export function rewriteUnevaluatedProperties(node: SchemaNode, rest: SchemaNode, reader: Reader): SchemaNode {
  const guards = new Guards(rest, reader);
  const anything = guards.node({});
  const everything = guards
    .evaluated(node, (each) => {
      const takesTheRest = each !== node && each.unevaluated?.includes("properties");
      return each.additionalProperties || takesTheRest ? ["all"] : [];
    })
    .get("all");
  if (everything === true) return anything;

  const names = guards.evaluated(node, (each) => each.properties?.keys() ?? []);
  const patterns = guards.evaluated(node, (each) => each.patternProperties?.keys() ?? []);
  const mapTo = (schema: SchemaNode, keys: Iterable<string>): Map<string, SchemaNode> | undefined => {
    const entries = new Map([...keys].map((key) => [key, schema]));
    return entries.size > 0 ? entries : undefined;
  };
  const closedBeyond = (declared: Iterable<string>, sources: string[]): SchemaNode =>
    guards.node({
      properties: mapTo(anything, declared),
      patternProperties: mapTo(anything, sources),
      additionalProperties: rest,
    });

  const closed = guards.cases(patterns, (sources) => {
    // `additionalProperties` is the one keyword that can exempt the names that match a pattern.
    const unevaluatedFit = (group: string[]): SchemaNode => {
      if (sources.length === 0) return guards.node({ properties: mapTo(rest, group) });
      const members = new Set(group);
      return closedBeyond(
        [...names.keys()].filter((name) => !members.has(name)),
        sources,
      );
    };
    const conditional = [...guards.group(names)].filter(([guard]) => guard !== true);
    const parts = conditional.map(([guard, group]) => guards.either([unevaluatedFit(group), guard]) as SchemaNode);
    const others = closedBeyond(names.keys(), sources);
    return parts.length === 0 ? others : guards.node({ allOf: [others, ...parts] });
  });
  return guards.either([closed, everything ?? closed]) as SchemaNode;
}
