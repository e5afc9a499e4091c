import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import { applicable, type SchemaNode } from "../../schema/node.js";
import type { Solver } from "../../solver/solver.js";
import { keyOf, target } from "../../view/parts.js";
import { type Discriminator, discriminate, discriminatorName, tagsOf } from "../../view/tags.js";
import { leavesOf, unionsOf } from "../../view/unions.js";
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
  readonly id: string;
  /** The branches of a union that are in play. Set once the position is split by a discriminator. */
  readonly choice?: (branches: readonly SchemaNode[]) => readonly SchemaNode[];
  layout?: Cases | Layout;
}

/**
 * A position split by a discriminator. A branch for another tag does not apply to an object, so what it declares
 * is not declared there.
 */
export interface Cases {
  readonly discriminator: string;
  /** By the `jsonKey` of each of the writer's tags. */
  readonly tagged: ReadonlyMap<string, { value: ExactValue; position: Position }>;
  /** For objects with any other tag, or none. */
  readonly otherwise: Position;
}

export class Positions {
  private readonly known = new Map<string, Position>();

  constructor(private readonly solver: Solver) {}

  /** There is none where the reader has nothing that the writer lacks, and so names nothing new at or below it. */
  at({ sure, maybe, reader }: Reach): Position | undefined {
    if (sure.length + maybe.length === 0) return undefined;
    const changed = this.unshared(reader, maybe.length === 0 ? sure : [...sure, ...maybe]);
    if (changed.length === 0) return undefined;
    const position = { id: String(this.known.size), sure: tidy(sure), maybe: tidy(maybe), reader: tidy(changed) };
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

function casesOf({ id, sure, maybe, reader }: Position): Cases | undefined {
  const leaves = unionsOf(applicable([...sure, ...maybe])).flatMap(({ branches }) => leavesOf(branches));
  const name = discriminatorName(leaves);
  if (name === undefined) return undefined;

  const indexes = new Map<readonly SchemaNode[], Discriminator>();
  const branchesFor = (key: string, branches: readonly SchemaNode[]): readonly SchemaNode[] => {
    if (branches.length === 0) return branches;
    const index = indexes.get(branches) ?? discriminate(leavesOf(branches), name);
    indexes.set(branches, index);
    return [...(index.tagged.get(key) ?? []), ...index.untagged];
  };
  const tagged = new Map<string, { value: ExactValue; position: Position }>();
  for (const value of leaves.flatMap((leaf) => tagsOf(leaf).get(name) ?? [])) {
    const key = jsonKey(value);
    if (tagged.has(key)) continue;
    tagged.set(key, {
      value,
      position: { id: `${id}:${tagged.size}`, sure, maybe, reader, choice: (branches) => branchesFor(key, branches) },
    });
  }
  return {
    discriminator: name,
    tagged,
    otherwise: { id: `${id}:`, sure, maybe, reader, choice: (branches) => branches },
  };
}

function tidy(nodes: readonly SchemaNode[]): SchemaNode[] {
  return [...new Set(nodes.map(target))].sort((a, b) => a.id - b.id);
}
