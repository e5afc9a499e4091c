import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import { applicable, type SchemaNode } from "../../schema/node.js";
import type { Solver } from "../../solver/solver.js";
import { gather } from "../../view/groups.js";
import { keyOf, target } from "../../view/parts.js";
import { type Discriminator, discriminate, discriminatorName, tagsOf } from "../../view/tags.js";
import { leavesOf, unionsOf } from "../../view/unions.js";
import { expand } from "./expansion.js";
import type { Expansion, Position, PositionTable, Reach, TagSplit } from "./position.js";

export class Positions implements PositionTable {
  private readonly known = new Map<string, Position>();

  constructor(private readonly solver: Solver) {}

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

  expansionOf(position: Position): TagSplit | Expansion {
    position.expansion ??= (position.choice ? undefined : splitByTag(position)) ?? expand(position, this);
    return position.expansion;
  }
}

function splitByTag({ id, sure, maybe, reader }: Position): TagSplit | undefined {
  const leaves = gather(unionsOf(applicable([...sure, ...maybe])), ({ branches }) => leavesOf(branches));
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
  for (const value of gather(leaves, (leaf) => tagsOf(leaf).get(name))) {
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
