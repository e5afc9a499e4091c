import { type ExactValue, isPlain, type JsonValue } from "../../../json/value.js";
import { ANY } from "../../../operations/path.js";
import { pointerOf, type SchemaNode } from "../../../schema/node.js";
import { ARRAY, INTEGER, NUMBER, OBJECT, type TypeSet } from "../../../schema/types.js";
import { conjuncts, distinctValues, listedValues, target, typesOf } from "../../../view/parts.js";
import { leavesOf, unionsOf } from "../../../view/unions.js";
import { View } from "../../../view/view.js";

// What inference reads off the subschemas of one value.

export type Nodes = readonly SchemaNode[];

/** The types, with integers counted as numbers. */
export function kindsOf(nodes: Nodes): TypeSet {
  const types = typesOf(...nodes);
  return types & INTEGER ? types | NUMBER : types;
}

export function branchesOf(nodes: Nodes): SchemaNode[] {
  return unionsOf(conjuncts(nodes)).flatMap(({ branches }) => leavesOf(branches));
}

/** The view of the values of one type, through a union that has one branch for it, as a nullable value has. */
export function viewAs(nodes: Nodes, type: TypeSet): View {
  const [branch, rival] = branchesOf(nodes).filter((leaf) => typesOf(leaf) & type);
  return new View(branch && !rival ? [...nodes, branch] : nodes);
}

export const itemsOf = (nodes: Nodes): Nodes => viewAs(nodes, ARRAY).item(Number.MAX_SAFE_INTEGER).given;

export interface Member {
  readonly name: string;
  readonly nodes: Nodes;
  readonly isRequired: boolean;
}

export function memberIn(view: View, name: string): Member {
  return { name, nodes: view.member(name).given, isRequired: view.required.has(name) };
}

/** The alignment also leads to a new name from the old schema of the members that have none. */
export const isNamed = (parts: Nodes, name: string): boolean =>
  name !== ANY && parts.some(({ properties }) => properties?.has(name));

/** The fields of a value that is an object, or else `null`. */
export function membersOf(nodes: Nodes): Member[] {
  const view = viewAs(nodes, OBJECT);
  if (!(view.types & typesOf(...nodes) & OBJECT)) return [];
  return [...view.names]
    .map((name) => memberIn(view, name))
    .filter((member) => member.nodes.length > 0 && typesOf(...member.nodes) !== 0);
}

/** The values that the nodes or their branches list. */
export function valuesOf(nodes: Nodes): JsonValue[] {
  const own = listedValues(nodes);
  const all: readonly ExactValue[] = own ?? branchesOf(nodes).flatMap((leaf) => listedValues([leaf]) ?? []);
  return distinctValues(all.filter(isPlain));
}

/** A condition that names a subschema of one version, unless that is in another file or was never written. */
export function referenceTo(
  node: SchemaNode,
  root: SchemaNode,
  side: "old" | "new" = "new",
): { $ref: string } | undefined {
  if (node !== root && (node.source === undefined || node.document !== root.document)) return undefined;
  const pointer = pointerOf(node);
  return pointer.isWellFormed() ? { $ref: `${side}#${encodeURI(pointer).replaceAll("#", "%23")}` } : undefined;
}

/** The alignment takes all plain references to one schema for one node. */
export const isAmong = (node: SchemaNode, nodes: Nodes): boolean => nodes.some((each) => target(each) === target(node));
