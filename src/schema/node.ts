import type { Numeric } from "../json/decimal.js";
import { appendPointer, type Segment } from "../json/pointer.js";
import type { ExactValue } from "../json/value.js";
import { locationIn, type SchemaDocument, type SourceLocation } from "./document.js";
import type { DialectName } from "./options.js";
import { ANY_TYPE, type TypeSet } from "./types.js";

/** Where a subschema is written: its document, and the steps to it from there. */
export interface Place {
  readonly document: SchemaDocument;
  readonly parent: Place | undefined;
  readonly keyword: string | undefined;
  readonly member: Segment | undefined;
}

let nodesMade = 0;

export function nextNodeId(): number {
  return nodesMade++;
}

/**
 * A subschema with its draft and its references resolved. Nodes form a graph, with cycles only through
 * properties and items. Fields mean what they mean in 2020-12, a value must meet all of them, and an
 * absent one asserts nothing. Nothing changes a node once it is compiled.
 */
export class SchemaNode implements Place {
  readonly id: number = nextNodeId();
  /** The dialect that `source` was read in. */
  dialect: DialectName | undefined;
  /** The keywords in `source` that other validators enforce, and that its dialect does not have. */
  unread: readonly string[] | undefined;
  /** Makes this a stand-in, with no fields, for the node that it compiles. Only the solver is given stand-ins. */
  open: (() => SchemaNode) | undefined;
  /** Set where the compiler saw that it has no subschemas and no reference. Most have none, and walks pass them by. */
  isLeaf: true | undefined;

  /** Empty for the schema `false`. */
  types: TypeSet = ANY_TYPE;
  /** `enum` and `const`. */
  values: readonly ExactValue[] | undefined;

  minimum: Numeric | undefined;
  exclusiveMinimum: Numeric | undefined;
  maximum: Numeric | undefined;
  exclusiveMaximum: Numeric | undefined;
  multipleOf: Numeric | undefined;

  minLength: number | undefined;
  maxLength: number | undefined;
  pattern: string | undefined;
  /** Set only where the format is known and asserted. */
  format: string | undefined;

  prefixItems: readonly SchemaNode[] | undefined;
  /** Applies to the items after `prefixItems`. */
  items: SchemaNode | undefined;
  contains: SchemaNode | undefined;
  /** These two count only beside `contains`. */
  minContains: number | undefined;
  maxContains: number | undefined;
  minItems: number | undefined;
  maxItems: number | undefined;
  uniqueItems: true | undefined;

  properties: ReadonlyMap<string, SchemaNode> | undefined;
  patternProperties: ReadonlyMap<string, SchemaNode> | undefined;
  /** Applies to the names that this node's `properties` and `patternProperties` leave. */
  additionalProperties: SchemaNode | undefined;
  propertyNames: SchemaNode | undefined;
  required: readonly string[] | undefined;
  dependentRequired: ReadonlyMap<string, readonly string[]> | undefined;
  dependentSchemas: ReadonlyMap<string, SchemaNode> | undefined;
  minProperties: number | undefined;
  maxProperties: number | undefined;

  /** The target of `$ref`, or of a dynamic reference in the scope that this node was reached through. */
  ref: SchemaNode | undefined;
  /** Also holds what `unevaluatedProperties` and `unevaluatedItems` are rewritten to, as nodes with no `source`. */
  allOf: readonly SchemaNode[] | undefined;
  anyOf: readonly SchemaNode[] | undefined;
  oneOf: readonly SchemaNode[] | undefined;
  not: SchemaNode | undefined;
  if: SchemaNode | undefined;
  /** `then` and `else`, which count only beside `if`. A field named `then` would make a node look like a promise. */
  ifTrue: SchemaNode | undefined;
  ifFalse: SchemaNode | undefined;
  /** Which `unevaluated*` keywords the node has. This asserts nothing: their meaning is in `allOf`. */
  unevaluated: readonly ("items" | "properties")[] | undefined;

  constructor(
    /** The subschema as written, for its annotations. Absent for `true`, `false` and derived nodes. */
    readonly source: Readonly<Record<string, unknown>> | undefined,
    readonly document: SchemaDocument,
    readonly parent: Place | undefined,
    readonly keyword: string | undefined,
    readonly member: Segment | undefined,
  ) {}
}

/** The fields of a node that assert something. */
export type Assertions = Partial<Omit<SchemaNode, Bookkeeping>>;
type Bookkeeping = "id" | "source" | "dialect" | "unread" | "open" | "isLeaf" | keyof Place;

export type Field = keyof Assertions;
type Children = SchemaNode | readonly SchemaNode[] | ReadonlyMap<string, SchemaNode>;

/** How a field's content counts, by its type. The order of `branches`, `names` and `values` does not matter. */
type KindOf<Content> = Content extends SchemaNode
  ? "schema"
  : Content extends readonly SchemaNode[]
    ? "branches" | "positions"
    : Content extends ReadonlyMap<string, infer Entry>
      ? Entry extends SchemaNode
        ? "schemas by name"
        : "names by name"
      : Content extends readonly unknown[]
        ? "names" | "values" | "note"
        : "scalar" | "least count";

/**
 * Every field that may assert something. A field that is left out here does not compile, since two schemas that differ
 * only in it would count as the same.
 */
export const FIELDS: { readonly [Name in Field]-?: KindOf<NonNullable<SchemaNode[Name]>> } = {
  types: "scalar",
  values: "values",
  minimum: "scalar",
  exclusiveMinimum: "scalar",
  maximum: "scalar",
  exclusiveMaximum: "scalar",
  multipleOf: "scalar",
  minLength: "least count",
  maxLength: "scalar",
  pattern: "scalar",
  format: "scalar",
  minContains: "scalar",
  maxContains: "scalar",
  minItems: "least count",
  maxItems: "scalar",
  uniqueItems: "scalar",
  required: "names",
  dependentRequired: "names by name",
  minProperties: "least count",
  maxProperties: "scalar",
  unevaluated: "note",
  prefixItems: "positions",
  properties: "schemas by name",
  patternProperties: "schemas by name",
  items: "schema",
  contains: "schema",
  additionalProperties: "schema",
  propertyNames: "schema",
  ref: "schema",
  not: "schema",
  if: "schema",
  ifTrue: "schema",
  ifFalse: "schema",
  allOf: "branches",
  anyOf: "branches",
  oneOf: "branches",
  dependentSchemas: "schemas by name",
};

const NONE: readonly SchemaNode[] = [];
const FIELD_NAMES = Object.keys(FIELDS) as Field[];
const FIELD_SET: ReadonlySet<string> = new Set(FIELD_NAMES);
const CHILD_FIELDS = FIELD_NAMES.filter((field) => /schema|branches|positions/.test(FIELDS[field]));
const HOLDS_CHILDREN: ReadonlySet<string> = new Set(CHILD_FIELDS);
const IN_PLACE: readonly Field[] = [
  "ref",
  "not",
  "if",
  "ifTrue",
  "ifFalse",
  "allOf",
  "anyOf",
  "oneOf",
  "dependentSchemas",
];
const NESTED = CHILD_FIELDS.filter((field) => !IN_PLACE.includes(field));
const ALL_CHILDREN = [...IN_PLACE, ...NESTED];
/** `then`, `else` and the counts of `contains` say nothing by themselves. */
const NO_CONSTRAINTS = /^(?:types|ref|allOf|anyOf|oneOf|ifTrue|ifFalse|minContains|maxContains|unevaluated)$/;
const CONSTRAINTS: ReadonlySet<string> = new Set(FIELD_NAMES.filter((field) => !NO_CONSTRAINTS.test(field)));

export function isField(name: string): name is Field {
  return FIELD_SET.has(name);
}

/** A new node that asserts just `assertions`, and that reports place at `origin`. */
export function derive(origin: Place, assertions?: Assertions): SchemaNode {
  const node = new SchemaNode(undefined, origin.document, origin.parent, origin.keyword, origin.member);
  return assertions === undefined ? node : Object.assign(node, assertions);
}

/** A copy of `node`, annotations included, with some assertions replaced or, by `undefined`, removed. */
export function revise(node: SchemaNode, changes: Assertions): SchemaNode {
  const copy = new SchemaNode(node.source, node.document, node.parent, node.keyword, node.member);
  return Object.assign(copy, node, changes, { id: copy.id, isLeaf: undefined });
}

/** The node that a stand-in is for, or else the node itself. */
export function opened(node: SchemaNode): SchemaNode {
  return node.open ? node.open() : node;
}

export function pointerOf(place: Place): string {
  let pointer = place.parent === undefined ? "" : pointerOf(place.parent);
  if (place.keyword !== undefined) pointer = appendPointer(pointer, place.keyword);
  return place.member === undefined ? pointer : appendPointer(pointer, place.member);
}

/** The location of a subschema, or of something within it. */
export function locationOf(place: Place, ...within: Segment[]): SourceLocation {
  return locationIn(place.document, within.reduce(appendPointer, pointerOf(place)));
}

/** What a node's `$ref` and `allOf` add to it. */
export function linksOf({ ref, allOf = NONE }: SchemaNode): readonly SchemaNode[] {
  return ref === undefined ? allOf : [ref, ...allOf];
}

/** The subschemas that apply to the same value as `node`. */
export function inPlaceChildren(node: SchemaNode): SchemaNode[] {
  return childrenIn(node, IN_PLACE);
}

/** The subschemas that apply to the items, members and names of a value. */
export function nestedChildren(node: SchemaNode): SchemaNode[] {
  return childrenIn(node, NESTED);
}

export function subschemasOf(node: SchemaNode): SchemaNode[] {
  return childrenIn(node, ALL_CHILDREN);
}

/** The subschemas that are written within a node, which the target of its reference is not. */
export function writtenWithin(node: SchemaNode): SchemaNode[] {
  return subschemasOf(node).filter((child) => child !== node.ref);
}

function childrenIn(node: SchemaNode, fields: readonly Field[]): SchemaNode[] {
  const children: SchemaNode[] = [];
  if (node.isLeaf) return children;
  for (const field of fields) {
    const held = node[field] as Children | undefined;
    if (held === undefined) continue;
    if (held instanceof SchemaNode) children.push(held);
    else for (const child of held.values()) children.push(child);
  }
  return children;
}

/** Calls `visit` with the subschemas that two nodes hold in the same field, under the same name or index. */
export function eachChildPair(
  a: SchemaNode,
  b: SchemaNode,
  visit: (a: SchemaNode, b: SchemaNode, field: Field) => void,
): void {
  for (const field of CHILD_FIELDS) {
    const ours = a[field] as Children | undefined;
    const theirs = ours && (b[field] as Children | undefined);
    if (ours === undefined || theirs === undefined) continue;
    if (ours instanceof SchemaNode) visit(ours, theirs as SchemaNode, field);
    else
      ours.forEach((child: SchemaNode, key: Segment) => {
        const twin = theirs instanceof Map ? theirs.get(key) : (theirs as SchemaNode[])[key as number];
        if (twin !== undefined) visit(child, twin, field);
      });
  }
}

/** Whether a node has a keyword of its own, leaving aside `type`, `$ref`, `allOf`, `anyOf` and `oneOf`. */
export function hasConstraints(node: SchemaNode): boolean {
  // Engines read the fields of a `for…in` several times as fast as those of a list.
  for (const field in node) if (node[field as Field] !== undefined && CONSTRAINTS.has(field)) return true;
  return false;
}

/** Every node that the roots lead to, each once. */
export function reachableNodes(...roots: SchemaNode[]): Set<SchemaNode> {
  const nodes = new Set(roots);
  for (const node of nodes) {
    if (node.isLeaf) continue;
    for (const field in node) {
      const held = node[field as Field] as Children | undefined;
      if (typeof held !== "object" || !HOLDS_CHILDREN.has(field)) continue;
      if (held instanceof SchemaNode) nodes.add(held);
      else for (const child of held.values()) nodes.add(child);
    }
  }
  return nodes;
}

/** The nodes that may have a say about a value: these, and every branch and condition within them. */
export function applicable(
  nodes: readonly SchemaNode[],
  childrenOf: (node: SchemaNode) => readonly SchemaNode[] = inPlaceChildren,
): SchemaNode[] {
  const found = new Set(nodes);
  for (const node of found) for (const child of childrenOf(node)) found.add(child);
  return [...found];
}

export function propertyNamesOf(nodes: Iterable<SchemaNode>): Set<string> {
  const names = new Set<string>();
  for (const { properties } of nodes) if (properties) for (const name of properties.keys()) names.add(name);
  return names;
}
