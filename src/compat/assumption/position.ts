import type { ExactValue } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";

/** All the subschemas that reach one position in a document. */
export interface Reach {
  /** The writer's that always apply there, and those that apply under some branch or condition. */
  readonly sure: readonly SchemaNode[];
  readonly maybe: readonly SchemaNode[];
  readonly reader: readonly SchemaNode[];
}

/**
 * Knowing a position by all that reaches it is what makes "declared" mean declared by any branch, condition or
 * pattern, and gives a recursive schema finitely many positions.
 */
export interface Position extends Reach {
  readonly id: string;
  /** The branches of a union that are in play. Set once the position is split by a discriminator. */
  readonly choice?: (branches: readonly SchemaNode[]) => readonly SchemaNode[];
  expansion?: TagSplit | Expansion;
}

/**
 * A position split by a discriminator. A branch for another tag does not apply to an object, so what it declares
 * is not declared there.
 */
export interface TagSplit {
  readonly discriminator: string;
  /** By the `jsonKey` of each of the writer's tags. */
  readonly tagged: ReadonlyMap<string, { value: ExactValue; position: Position }>;
  /** For objects with any other tag, or none. */
  readonly otherwise: Position;
}

/** Gives the position of a child, or `undefined` if nothing is assumed at or below it. */
type Below = () => Position | undefined;

/** What is assumed at a position. Most children are never visited, so they are worked out on demand. */
export interface Expansion {
  /** The names that the reader mentions and the writer does not declare. */
  readonly undeclared: ReadonlySet<string>;
  readonly names: ReadonlySet<string>;
  readonly member: (name: string) => Position | undefined;
  readonly patterns: ReadonlyMap<string, Below>;
  readonly otherMembers: Below;
  readonly prefixLength: number;
  /** All items from `prefixLength` on have the same position. */
  readonly item: (index: number) => Position | undefined;
}

/** Makes each position once. */
export interface PositionTable {
  /** There is none where the reader has nothing that the writer lacks, and so names nothing new at or below it. */
  at(reach: Reach): Position | undefined;
  /** The reader's nodes of which the writer has no copy. */
  unshared(reader: readonly SchemaNode[], writer: readonly SchemaNode[]): SchemaNode[];
}
