import type { Numeric } from "../json/decimal.js";
import type { SchemaNode } from "../schema/node.js";
import { ARRAY, FRACTION, INTEGER, NUMBER, OBJECT, STRING, type TypeSet } from "../schema/types.js";
import type { Claim, Claims } from "./claims.js";
import type { Origin } from "./outcome.js";
import { FALSE, type Term, type Terms, TRUE } from "./terms.js";

type Count = `${"min" | "max"}${"Length" | "Items" | "Properties"}`;

/** The terms for a node's own keywords of one type. An upper bound is the negation of a lower one. */
export function atomsOf(node: SchemaNode, type: TypeSet, terms: Terms, claims: Claims): Term[] {
  if (type === STRING) return stringAtoms(node, terms);
  if (type === NUMBER) return numberAtoms(node, terms);
  if (type === ARRAY) return arrayAtoms(node, terms, claims);
  return type === OBJECT ? objectAtoms(node, terms, claims) : [];
}

function sizeAtoms(node: SchemaNode, least: Count, most: Count, terms: Terms): Term[] {
  const atoms: Term[] = [];
  if (node[least] !== undefined) atoms.push(terms.size(node[least], { node, keyword: least }));
  if (node[most] !== undefined) atoms.push(-terms.size(successor(node[most]), { node, keyword: most }));
  return atoms;
}

/** Past 2^53, adding one changes nothing; the next double up serves, as no value is that large. */
function successor(count: number): number {
  return Math.max(count + 1, count * (1 + Number.EPSILON));
}

function stringAtoms(node: SchemaNode, terms: Terms): Term[] {
  const atoms = sizeAtoms(node, "minLength", "maxLength", terms);
  for (const kind of ["pattern", "format"] as const) {
    const source = node[kind];
    if (source !== undefined) atoms.push(terms.add({ kind, source }, { node, keyword: kind }, `${kind} ${source}`));
  }
  return atoms;
}

function numberAtoms(node: SchemaNode, terms: Terms): Term[] {
  const above = (keyword: string, limit: Numeric, strict: boolean): Term =>
    terms.add({ kind: "above", limit, strict }, { node, keyword }, `${strict ? ">" : "≥"}${limit}`);
  const multiple = (keyword: string, step: Numeric): Term =>
    terms.add({ kind: "multiple", step }, { node, keyword }, `%${step}`);
  const atoms: Term[] = [];
  if (!(node.types & FRACTION)) atoms.push(multiple("type", 1));
  if (!(node.types & INTEGER)) atoms.push(-multiple("type", 1));
  if (node.minimum !== undefined) atoms.push(above("minimum", node.minimum, false));
  if (node.exclusiveMinimum !== undefined) atoms.push(above("exclusiveMinimum", node.exclusiveMinimum, true));
  if (node.maximum !== undefined) atoms.push(-above("maximum", node.maximum, true));
  if (node.exclusiveMaximum !== undefined) atoms.push(-above("exclusiveMaximum", node.exclusiveMaximum, false));
  if (node.multipleOf !== undefined) atoms.push(multiple("multipleOf", node.multipleOf));
  return atoms;
}

function arrayAtoms(node: SchemaNode, terms: Terms, claims: Claims): Term[] {
  const count = (origin: Origin, from: number, claim: Claim, min: number): Term => {
    if (min === 0 || claim === -claims.anything) return min === 0 ? TRUE : FALSE;
    return terms.add({ kind: "count", from, claim, min }, origin, `count ${from} ${claim} ${min}`);
  };
  const atoms = sizeAtoms(node, "minItems", "maxItems", terms);
  const prefix = node.prefixItems ?? [];
  prefix.forEach((item, index) => {
    const claim = claims.of(item);
    if (claim === claims.anything) return;
    atoms.push(terms.add({ kind: "item", index, claim }, { node, keyword: "prefixItems" }, `item ${index} ${claim}`));
  });
  if (node.items) atoms.push(-count({ node, keyword: "items" }, prefix.length, -claims.of(node.items), 1));
  if (node.contains) {
    const claim = claims.of(node.contains);
    atoms.push(count({ node, keyword: "contains" }, 0, claim, node.minContains ?? 1));
    if (node.maxContains !== undefined) {
      atoms.push(-count({ node, keyword: "maxContains" }, 0, claim, successor(node.maxContains)));
    }
  }
  if (node.uniqueItems) atoms.push(terms.add({ kind: "unique" }, { node, keyword: "uniqueItems" }, "unique"));
  return atoms;
}

function objectAtoms(node: SchemaNode, terms: Terms, claims: Claims): Term[] {
  const required = (names: readonly string[], origin: Origin): Term => {
    if (names.length > 1) return terms.add({ kind: "required", names: new Set(names) }, origin);
    return names[0] === undefined ? TRUE : terms.has(names[0], origin);
  };
  const atoms = sizeAtoms(node, "minProperties", "maxProperties", terms);
  if (node.required) atoms.push(required(node.required, { node, keyword: "required" }));
  if (node.properties || node.patternProperties || node.additionalProperties) {
    const keyword = node.properties
      ? "properties"
      : node.patternProperties
        ? "patternProperties"
        : "additionalProperties";
    atoms.push(terms.add({ kind: "members", node }, { node, keyword }));
  }
  if (node.propertyNames) {
    const claim = claims.of(node.propertyNames);
    atoms.push(terms.add({ kind: "names", claim }, { node, keyword: "propertyNames" }, `names ${claim}`));
  }
  for (const [name, names] of node.dependentRequired ?? []) {
    const origin = { node, keyword: "dependentRequired" };
    atoms.push(terms.any([-terms.has(name, origin), required(names, origin)], origin));
  }
  return atoms;
}
