import { distinct } from "../../collections/groups.js";
import { remembered } from "../../collections/once.js";
import type { SchemaNode } from "../../schema/node.js";
import type { Solver } from "../../solver/solver.js";
import { keyOf, target } from "../../view/parts.js";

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
  readonly table: Positions;
  /** The branches of a union that are in play. Set once the position is split by a discriminator. */
  readonly choice?: (branches: readonly SchemaNode[]) => readonly SchemaNode[];
}

/** Makes each position once. */
export class Positions {
  private readonly known = new Map<string, Position>();

  constructor(private readonly solver: Solver) {}

  /** There is none where the reader has nothing that the writer lacks, and so names nothing new at or below it. */
  at({ sure, maybe, reader }: Reach): Position | undefined {
    if (sure.length + maybe.length === 0) return undefined;
    const changed = this.unshared(reader, maybe.length === 0 ? sure : [...sure, ...maybe]);
    if (changed.length === 0) return undefined;
    const id = String(this.known.size);
    const position = { id, table: this, sure: tidy(sure), maybe: tidy(maybe), reader: tidy(changed) };
    const key = `${keyOf(position.sure)} ${keyOf(position.maybe)} ${keyOf(position.reader)}`;
    return remembered(this.known, key, () => position);
  }

  /** The reader's nodes of which the writer has no copy. */
  unshared(reader: readonly SchemaNode[], writer: readonly SchemaNode[]): SchemaNode[] {
    const { solver } = this;
    if (reader.length <= 1) return reader.filter((node) => !writer.some((other) => solver.same(node, other)));
    const shapes = new Set(writer.map((node) => solver.shapeOf(node)));
    return reader.filter((node) => !shapes.has(solver.shapeOf(node)));
  }
}

function tidy(nodes: readonly SchemaNode[]): SchemaNode[] {
  return distinct(nodes.map(target)).sort((a, b) => a.id - b.id);
}
