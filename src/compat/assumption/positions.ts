import type { SchemaNode } from "../../schema/node.js";
import type { Solver } from "../../solver/solver.js";
import { keyOf, target } from "../structure/parts.js";
import { type Cases, casesOf } from "./cases.js";
import type { Choice } from "./declared.js";
import { type Layout, layOut } from "./layout.js";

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
  /** Set once a discriminator has ruled some branches out. */
  readonly choice?: Choice;
  layout?: Cases | Layout;
}

export class Positions {
  private readonly known = new Map<string, Position>();

  constructor(private readonly solver: Solver) {}

  /** There is none where the reader has nothing that the writer lacks, and so names nothing new at or below it. */
  at({ sure, maybe, reader }: Reach): Position | undefined {
    if (sure.length + maybe.length === 0) return undefined;
    const changed = this.unshared(reader, maybe.length === 0 ? sure : [...sure, ...maybe]);
    if (changed.length === 0) return undefined;
    const position = { sure: tidy(sure), maybe: tidy(maybe), reader: tidy(changed) };
    const key = `${keyOf(position.sure)} ${keyOf(position.maybe)} ${keyOf(position.reader)}`;
    if (!this.known.has(key)) this.known.set(key, position);
    return this.known.get(key);
  }

  unshared(reader: readonly SchemaNode[], writer: readonly SchemaNode[]): SchemaNode[] {
    const { solver } = this;
    if (reader.length <= 1) return reader.filter((node) => !writer.some((other) => solver.same(node, other)));
    const shapes = new Set(writer.map((node) => solver.shapeOf(node)));
    return reader.filter((node) => !shapes.has(solver.shapeOf(node)));
  }

  layoutOf(position: Position): Cases | Layout {
    position.layout ??= (position.choice ? undefined : casesOf(position)) ?? layOut(position, this);
    return position.layout;
  }
}

function tidy(nodes: readonly SchemaNode[]): SchemaNode[] {
  return [...new Set(nodes.map(target))].sort((a, b) => a.id - b.id);
}
