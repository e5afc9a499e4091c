// Counts coverage from the artifacts alone, with no word from the directed pass on what it did or could not reach.
import { matchesPattern } from "../../../src/automata/index.js";
import { jsonKey } from "../../../src/json/equal.js";
import { isJsonObject, type JsonValue } from "../../../src/json/value.js";
import { inPlaceChildren, nestedChildren, type SchemaNode } from "../../../src/schema/node.js";
import { NO_TYPE } from "../../../src/schema/types.js";
import { Solver } from "../../../src/solver/solver.js";

/** The enum values, union branches and optional properties that a schema spells out, and those that no artifact has. */
export function unvisited(root: SchemaNode, artifacts: JsonValue[]): { written: number; missed: string[] } {
  const left = new Set<string>();
  const nodes = new Set([root]);
  for (const node of nodes) {
    for (const value of node.values ?? []) left.add(`${node.id} value ${jsonKey(value)}`);
    for (const branch of [...(node.anyOf ?? []), ...(node.oneOf ?? [])]) left.add(`${node.id} branch ${branch.id}`);
    for (const [name, child] of node.properties ?? []) {
      if (child.types === NO_TYPE || node.required?.includes(name)) continue;
      left.add(`${node.id} present ${name}`).add(`${node.id} absent ${name}`);
    }
    for (const child of [...inPlaceChildren(node), ...nestedChildren(node)]) {
      if (child.source && ![node.not, node.if, node.propertyNames].includes(child)) nodes.add(child);
    }
  }
  const written = left.size;

  const solver = new Solver([root]);
  const alwaysPresent = new Map<SchemaNode, string[]>();
  const visit = (node: SchemaNode | undefined, value: JsonValue): void => {
    if (node === undefined) return;
    if (node.values) left.delete(`${node.id} value ${jsonKey(value)}`);
    for (const part of [node.ref, ...(node.allOf ?? [])]) visit(part, value);
    for (const branch of [...(node.anyOf ?? []), ...(node.oneOf ?? [])]) {
      if (!solver.accepts(branch, value)) continue;
      left.delete(`${node.id} branch ${branch.id}`);
      visit(branch, value);
    }
    if (node.if) visit(solver.accepts(node.if, value) ? node.ifTrue : node.ifFalse, value);
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) {
        visit(node.prefixItems?.[index] ?? node.items, item);
        if (node.contains && solver.accepts(node.contains, item)) visit(node.contains, item);
      }
    }
    if (!isJsonObject(value)) return;
    const neverAbsent = alwaysPresent.get(node) ?? [...(node.properties?.keys() ?? [])];
    for (const name of neverAbsent) if (!Object.hasOwn(value, name)) left.delete(`${node.id} absent ${name}`);
    alwaysPresent.set(
      node,
      neverAbsent.filter((name) => Object.hasOwn(value, name)),
    );
    for (const [name, member] of Object.entries(value)) {
      left.delete(`${node.id} present ${name}`);
      const matching = [...(node.patternProperties ?? [])].filter(([pattern]) => matchesPattern(pattern, name));
      const named = node.properties?.get(name);
      for (const child of [named, ...matching.map(([, schema]) => schema)]) visit(child, member);
      if (!named && matching.length === 0) visit(node.additionalProperties, member);
      visit(node.dependentSchemas?.get(name), value);
    }
  };
  for (const artifact of artifacts) visit(root, artifact);
  return { written, missed: [...left] };
}
