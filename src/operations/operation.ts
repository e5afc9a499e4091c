import type { JsonValue } from "../json/value.js";

/** A JSON Schema. `{ $ref: "old#/…" }` and `{ $ref: "new#/…" }` name parts of the schemas on either side. */
export type Condition = object | boolean;

interface Reasoned {
  /** Why the operation may lose or refuse what old writers send. A proof allows neither without it. */
  reason?: string;
}

interface AtPath extends Reasoned {
  /** A JSON Pointer, with `*` for any item or key, into the document as the operations before this one leave it. */
  path: string;
}

/** Renames, nests or hoists. Objects on the way to `to` are made, and those that the move empties are dropped. */
export interface Move extends Reasoned {
  op: "move";
  from: string;
  to: string;
  /** The objects that stay although a move, in either direction, empties them. */
  keep?: readonly string[];
}

/** Fills in a member where it is absent. */
export interface Add extends AtPath {
  op: "add";
  value: JsonValue;
}

/** Leaves a member out where it has this value, such as `null`. */
export interface OmitValue extends AtPath {
  op: "omit";
  value: JsonValue;
}

export interface Remove extends AtPath {
  op: "remove";
  reason: string;
  /** What the downgrader writes in its place. */
  restore?: JsonValue;
}

/** Replaces the values that are listed, and lets others pass. */
export interface MapValues extends AtPath {
  op: "map";
  values: readonly (readonly [from: JsonValue, to: JsonValue])[];
}

/** Multiplies a number by `by / per`, in exact decimals. */
export interface Scale extends AtPath {
  op: "scale";
  by: number;
  per?: number;
}

/** A value becomes a list of one, or the reverse. */
export interface Wrap<Name extends "wrap" | "unwrap" = "wrap"> extends AtPath {
  op: Name;
  /** The value that an empty list stands for. */
  empty?: JsonValue;
}

/** A number becomes its decimal spelling, or the reverse. */
export interface Spell<Name extends "stringify" | "parse"> extends AtPath {
  op: Name;
}

/** A map becomes a list of its entries, or the reverse. */
export interface Entries<Name extends "entries" | "index" = "entries"> extends AtPath {
  op: Name;
  /** The member of an entry that holds its key. */
  key: string;
  /** The member that holds its value. Without it, the value is an object, and the key stands among its members. */
  value?: string;
}

/** Takes a name that the old version does not declare. A document that uses it all the same is refused. */
export interface Reserve extends AtPath {
  op: "reserve";
  /** Lets a value pass that suits the new version. */
  unless?: Condition;
}

/** Refuses a document that has a value here, unless the value meets the condition. */
export interface Refuse extends AtPath {
  op: "refuse";
  reason: string;
  unless?: Condition;
}

/** Operations for one case of a union. Their paths start at `path`. */
export interface Case extends AtPath {
  op: "case";
  /** The members that tell the case, as `{ kind: "card" }`. */
  where?: Readonly<Record<string, null | boolean | number | string>>;
  /** Tells a case that has no such members. */
  when?: Condition;
  operations: readonly Operation[];
}

/** Operations for every use of a recursive definition. Their paths start at each use. */
export interface Recurse extends AtPath {
  op: "recurse";
  /** The paths from one use to the next, as they are before the operations. */
  through: readonly string[];
  /** Whether a use is changed before those within it, so that `through` is as the operations leave it. */
  outerFirst?: boolean;
  operations: readonly Operation[];
}

/** A function for the value at one path. */
export interface Call extends AtPath {
  op: "call";
  // biome-ignore lint/suspicious/noExplicitAny: a path has no type that the compiler could look up.
  upgrade: (value: any) => unknown;
  // biome-ignore lint/suspicious/noExplicitAny: as above.
  downgrade?: (value: any) => unknown;
}

/** A question that nobody has answered yet. It does not compile, and a contract that has one cannot be defined. */
export interface Todo {
  op: "todo";
  path: string;
  question: string;
  /** An old document that raises it. */
  example?: JsonValue;
  /** The operations of each candidate answer, by its label. */
  answers?: Readonly<Record<string, readonly Operation[]>>;
  "replace this todo with the operations that answer its question": never;
}

export type Operation =
  | Move
  | Add
  | OmitValue
  | Remove
  | MapValues
  | Scale
  | Wrap
  | Wrap<"unwrap">
  | Spell<"stringify">
  | Spell<"parse">
  | Entries
  | Entries<"index">
  | Reserve
  | Refuse
  | Case
  | Recurse
  | Call;

export type OperationName = Operation["op"];
export type OperationOf<Name extends OperationName> = Extract<Operation, { op: Name }>;

/** These operations, and those within them. */
export function allOperations(operations: readonly Operation[]): Operation[] {
  return operations.flatMap((each) => [each, ...("operations" in each ? allOperations(each.operations) : [])]);
}

export function conditionOf(operation: Operation): Condition | undefined {
  return operation.op === "case" ? operation.when : "unless" in operation ? operation.unless : undefined;
}

/** Whether the operations can run backwards, as they can unless a function among them has no `downgrade`. */
export function isReversible(operations: readonly Operation[]): boolean {
  return allOperations(operations).every((each) => each.op !== "call" || each.downgrade !== undefined);
}
