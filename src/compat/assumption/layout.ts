import { matchesPattern } from "../../automata/index.js";
import { inPlaceChildren, revise, type SchemaNode } from "../../schema/node.js";
import { itemSchemas, longestPrefix, memberIndex, propertyNamesOf } from "../structure/children.js";
import { applicable, conjuncts } from "../structure/parts.js";
import { undeclaredNames } from "./declared.js";
import type { Position, Positions, Reach } from "./positions.js";

/** Gives the position of a child, or `undefined` if nothing is assumed at or below it. */
type Below = () => Position | undefined;

/** What is assumed at a position. Most children are never visited, so they are worked out on demand. */
export interface Layout {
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

export function layOut(position: Position, positions: Positions): Layout {
  const { choice = (branches) => branches } = position;
  const inPlay = (node: SchemaNode): SchemaNode[] => {
    if (!node.anyOf && !node.oneOf) return inPlaceChildren(node);
    return inPlaceChildren(revise(node, { anyOf: choice(node.anyOf ?? []), oneOf: choice(node.oneOf ?? []) }));
  };
  const written = applicable([...position.sure, ...position.maybe], inPlay);
  const always = new Set(conjuncts(position.sure));
  const sure = [...always];
  const maybe = written.filter((node) => !always.has(node));
  const reader = positions.unshared(applicable(position.reader, inPlay), written);
  const all = [...written, ...reader];

  const select = (childrenOf: (node: SchemaNode) => SchemaNode | SchemaNode[]): Reach => ({
    sure: sure.flatMap(childrenOf),
    maybe: maybe.flatMap(childrenOf),
    reader: reader.flatMap(childrenOf),
  });
  const [sureMembers, maybeMembers, readerMembers] = [memberIndex(sure), memberIndex(maybe), memberIndex(reader)];
  const underPattern = (pattern: string): Position | undefined => {
    const reach = select((node) => node.patternProperties?.get(pattern) ?? node.additionalProperties ?? []);
    return positions.at({
      ...reach,
      maybe: [...reach.maybe, ...written.flatMap((node) => overlapping(node, pattern))],
    });
  };
  const patterns = all.flatMap((node) => [...(node.patternProperties?.keys() ?? [])]);
  const contained = (nodes: readonly SchemaNode[]): SchemaNode[] => nodes.flatMap((node) => node.contains ?? []);
  return {
    undeclared: undeclaredNames(reader, written),
    names: propertyNamesOf(all),
    member: (name) => positions.at({ sure: sureMembers(name), maybe: maybeMembers(name), reader: readerMembers(name) }),
    patterns: new Map(patterns.map((pattern) => [pattern, () => underPattern(pattern)])),
    otherMembers: () => positions.at(select((node) => node.additionalProperties ?? [])),
    prefixLength: longestPrefix(all),
    item(index) {
      const reach = select((node) => itemSchemas(node, index));
      return positions.at({
        ...reach,
        maybe: [...reach.maybe, ...contained(written)],
        reader: [...reach.reader, ...contained(reader)],
      });
    },
  };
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
