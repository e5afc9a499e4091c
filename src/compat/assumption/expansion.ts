import { matchesPattern } from "../../automata/index.js";
import { gather } from "../../collections/groups.js";
import { oncePer } from "../../collections/once.js";
import { jsonKey } from "../../json/equal.js";
import type { ExactObject, ExactValue } from "../../json/value.js";
import { applicable, derive, inPlaceChildren, propertyNamesOf, revise, type SchemaNode } from "../../schema/node.js";
import { ARRAY, OBJECT, typeOf } from "../../schema/types.js";
import { itemSchemas, longestPrefix, memberIndex, patternsOf } from "../../view/children.js";
import { declaredBy, mentionedNames } from "../../view/declared.js";
import { conjuncts } from "../../view/parts.js";
import { type Discriminator, discriminate, discriminatorName, tagsOf } from "../../view/tags.js";
import { leavesOf, unionsOf } from "../../view/unions.js";
import type { Position, Positions, Reach } from "./positions.js";

export const expansionOf = oncePer(
  (position: Position): TagSplit | Expansion =>
    (position.choice ? undefined : splitByTag(position)) ?? new Expansion(position),
);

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

function splitByTag({ id, table, sure, maybe, reader }: Position): TagSplit | undefined {
  const leaves = gather(unionsOf(applicable([...sure, ...maybe])), ({ branches }) => leavesOf(branches));
  const name = discriminatorName(leaves);
  if (name === undefined) return undefined;

  const indexOf = oncePer((branches: readonly SchemaNode[]): Discriminator => discriminate(leavesOf(branches), name));
  const part = (suffix: string, choice: Position["choice"]): Position => ({
    id: `${id}:${suffix}`,
    table,
    sure,
    maybe,
    reader,
    choice,
  });
  const tagged = new Map<string, { value: ExactValue; position: Position }>();
  for (const value of gather(leaves, (leaf) => tagsOf(leaf).get(name))) {
    const key = jsonKey(value);
    const choice: Position["choice"] = (branches) => [
      ...(indexOf(branches).tagged.get(key) ?? []),
      ...indexOf(branches).untagged,
    ];
    if (!tagged.has(key)) tagged.set(key, { value, position: part(String(tagged.size), choice) });
  }
  return { discriminator: name, tagged, otherwise: part("", (branches) => branches) };
}

/** What is assumed at a position. Each method gives the position of a child, unless nothing is assumed at or below it. */
export class Expansion {
  /** The names that the reader mentions and the writer does not declare. */
  readonly undeclared = new Set<string>();
  readonly names: ReadonlySet<string>;
  readonly patterns: readonly string[];
  /** All items from this index on have the same position. */
  readonly prefixLength: number;
  private readonly table: Positions;
  private readonly written: readonly SchemaNode[];
  private readonly reach: Reach;
  private readonly members: Record<keyof Reach, (name: string) => SchemaNode[]>;
  /** What the writer lists in `enum` or `const` declares names at every depth. */
  private readonly listed: [string, ExactValue][];

  constructor(position: Position) {
    const { choice, table } = position;
    const inPlay = (node: SchemaNode): SchemaNode[] => {
      if (!choice || !(node.anyOf ?? node.oneOf)) return inPlaceChildren(node);
      return inPlaceChildren(
        revise(node, { anyOf: node.anyOf && choice(node.anyOf), oneOf: node.oneOf && choice(node.oneOf) }),
      );
    };
    const written = applicable([...position.sure, ...position.maybe], inPlay);
    const sure = conjuncts(position.sure);
    const always = new Set(sure);
    const maybe = written.filter((node) => !always.has(node));
    const reader = table.unshared(applicable(position.reader, inPlay), written);
    const all = [...written, ...reader];
    const isDeclared = declaredBy(written);
    for (const name of mentionedNames(reader)) if (!isDeclared(name)) this.undeclared.add(name);
    this.names = propertyNamesOf(all);
    this.patterns = patternsOf(all);
    this.prefixLength = longestPrefix(all);
    this.table = table;
    this.written = written;
    this.reach = { sure, maybe, reader };
    this.members = { sure: memberIndex(sure), maybe: memberIndex(maybe), reader: memberIndex(reader) };
    const containers = gather(written, (node) => node.values).filter((value) => typeOf(value) & (OBJECT | ARRAY));
    this.listed = containers.flatMap((value) => Object.entries(value as ExactObject));
  }

  member(name: string): Position | undefined {
    const { sure, maybe, reader } = this.members;
    return this.at({ sure: sure(name), maybe: maybe(name), reader: reader(name) }, (key) => key === name);
  }

  underPattern(pattern: string): Position | undefined {
    const reach = this.select((node) => node.patternProperties?.get(pattern) ?? node.additionalProperties);
    const overlaps = gather(this.written, (node) => overlapping(node, pattern));
    return this.at(reach, (name) => matchesPattern(pattern, name), overlaps);
  }

  otherMembers(): Position | undefined {
    const reach = this.select((node) => node.additionalProperties);
    return this.at(reach, (name) => !this.names.has(name));
  }

  item(index: number): Position | undefined {
    const { prefixLength } = this;
    const contained = (nodes: readonly SchemaNode[]): SchemaNode[] => gather(nodes, (node) => node.contains);
    const { sure, maybe, reader } = this.select((node) => itemSchemas(node, index));
    const reach = { sure, maybe, reader: [...reader, ...contained(this.reach.reader)] };
    const isPicked = (key: string): boolean => Math.min(Number(key), prefixLength) === Math.min(index, prefixLength);
    return this.at(reach, isPicked, contained(this.written));
  }

  private select(childrenOf: (node: SchemaNode) => SchemaNode | SchemaNode[] | undefined): Reach {
    const { sure, maybe, reader } = this.reach;
    return { sure: gather(sure, childrenOf), maybe: gather(maybe, childrenOf), reader: gather(reader, childrenOf) };
  }

  /** `more` may apply too, and so may the listed values whose keys `isPicked`. */
  private at(
    { sure, maybe, reader }: Reach,
    isPicked: (key: string) => boolean,
    more: SchemaNode[] = [],
  ): Position | undefined {
    const values = this.listed.filter(([key]) => isPicked(key)).map(([, value]) => value);
    if (values.length > 0) more.push(derive(this.written[0] as SchemaNode, { values }));
    return this.table.at({ sure, maybe: [...maybe, ...more], reader });
  }
}

/** A name under one pattern may also match another, or be a named property: what those declare counts too. */
function overlapping(
  { properties = new Map(), patternProperties = new Map() }: SchemaNode,
  pattern: string,
): SchemaNode[] {
  return [
    ...[...patternProperties].filter(([other]) => other !== pattern),
    ...[...properties].filter(([name]) => matchesPattern(pattern, name)),
  ].map(([, schema]) => schema);
}
