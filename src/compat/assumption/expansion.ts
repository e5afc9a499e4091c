import { matchesPattern } from "../../automata/index.js";
import type { ExactObject } from "../../json/value.js";
import { applicable, derive, inPlaceChildren, propertyNamesOf, revise, type SchemaNode } from "../../schema/node.js";
import { ARRAY, OBJECT, typeOf } from "../../schema/types.js";
import { itemSchemas, longestPrefix, memberIndex, patternsOf } from "../../view/children.js";
import { declaredBy, mentionedNames } from "../../view/declared.js";
import { gather } from "../../view/groups.js";
import { conjuncts } from "../../view/parts.js";
import type { Expansion, Position, PositionTable, Reach } from "./position.js";

export function expand(position: Position, positions: PositionTable): Expansion {
  const { choice } = position;
  const inPlay = (node: SchemaNode): SchemaNode[] => {
    if (!choice || !(node.anyOf ?? node.oneOf)) return inPlaceChildren(node);
    return inPlaceChildren(revise(node, { anyOf: choice(node.anyOf ?? []), oneOf: choice(node.oneOf ?? []) }));
  };
  const written = applicable([...position.sure, ...position.maybe], inPlay);
  const always = new Set(conjuncts(position.sure));
  const sure = [...always];
  const maybe = written.filter((node) => !always.has(node));
  const reader = positions.unshared(applicable(position.reader, inPlay), written);
  const all = [...written, ...reader];

  const select = (childrenOf: (node: SchemaNode) => SchemaNode | SchemaNode[]): Reach => ({
    sure: gather(sure, childrenOf),
    maybe: gather(maybe, childrenOf),
    reader: gather(reader, childrenOf),
  });
  const [sureMembers, maybeMembers, readerMembers] = [memberIndex(sure), memberIndex(maybe), memberIndex(reader)];
  // What the writer lists in `enum` or `const` declares names at every depth.
  const listed = gather(written, (node) => node.values).filter((value) => typeOf(value) & (OBJECT | ARRAY));
  const entries = gather(listed, (value) => Object.entries(value as ExactObject));
  const at = (reach: Reach, isPicked: (key: string) => boolean): Position | undefined => {
    const values = gather(entries, ([key, value]) => (isPicked(key) ? [value] : []));
    const more = values.length > 0 ? [derive(written[0] as SchemaNode, { values })] : [];
    return positions.at({ ...reach, maybe: [...reach.maybe, ...more] });
  };
  const names = propertyNamesOf(all);
  const prefixLength = longestPrefix(all);
  const underPattern = (pattern: string): Position | undefined => {
    const reach = select((node) => node.patternProperties?.get(pattern) ?? node.additionalProperties ?? []);
    const maybe = [...reach.maybe, ...gather(written, (node) => overlapping(node, pattern))];
    return at({ ...reach, maybe }, (name) => matchesPattern(pattern, name));
  };
  const patterns = patternsOf(all);
  const contained = (nodes: readonly SchemaNode[]): SchemaNode[] => gather(nodes, (node) => node.contains);
  const isDeclared = declaredBy(written);
  return {
    undeclared: new Set([...mentionedNames(reader)].filter((name) => !isDeclared(name))),
    names,
    member: (name) =>
      at({ sure: sureMembers(name), maybe: maybeMembers(name), reader: readerMembers(name) }, (key) => key === name),
    patterns: new Map(patterns.map((pattern) => [pattern, () => underPattern(pattern)])),
    otherMembers: () =>
      at(
        select((node) => node.additionalProperties ?? []),
        (name) => !names.has(name),
      ),
    prefixLength,
    item(index) {
      const reach = select((node) => itemSchemas(node, index));
      return at(
        {
          ...reach,
          maybe: [...reach.maybe, ...contained(written)],
          reader: [...reach.reader, ...contained(reader)],
        },
        (key) => Math.min(Number(key), prefixLength) === Math.min(index, prefixLength),
      );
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
