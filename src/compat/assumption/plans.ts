import { gather } from "../../collections/groups.js";
import type { Segment } from "../../json/pointer.js";
import { type Assertions, derive, propertyNamesOf, type SchemaNode } from "../../schema/node.js";
import { ARRAY, NO_TYPE, OBJECT } from "../../schema/types.js";
import { childSchemas, memberIndex } from "../../view/children.js";
import { acceptsAll, typesOf } from "../../view/parts.js";
import { unionsOf } from "../../view/unions.js";
import type { Expansion, TagSplit } from "./expansion.js";
import type { Position } from "./positions.js";

/**
 * Some subschemas of the writer that hold together at a position. A name is forbidden only in a case that declares
 * properties, so an object that one branch describes and another leaves free-form stays free in that other.
 */
export interface WriterCase {
  readonly parts: readonly SchemaNode[];
  readonly position: Position;
  /** Whether a case around it, on the same object, has seen to the undeclared names. */
  readonly isSettled: boolean;
  /** The shortest pointer to its position. */
  readonly path: string;
  readonly parents: WriterCase[];
  forbidden?: ReadonlySet<string>;
  /** The plans that lead to the cases within and below it. */
  plans: Plan[];
}

type Child = WriterCase | undefined;

export type Enter = (
  nodes: readonly SchemaNode[],
  at: Position | undefined,
  segment?: Segment,
  isSettled?: boolean,
) => Child;

/** How one case's schema applies those of the cases within or below it. Used only if one of them forbids a name. */
export interface Plan {
  readonly children: readonly Child[];
  assertions(schemaOf: (child: Child) => SchemaNode, isFree: (child: Child) => boolean): Assertions;
}

const CONTAINER = OBJECT | ARRAY;

export function planChildren(parts: readonly SchemaNode[], expansion: Expansion, enter: Enter): Plan[] {
  const child = (segment: Segment, nodes: readonly SchemaNode[], position: () => Position | undefined): Child =>
    nodes.length > 0 && typesOf(...nodes) & CONTAINER ? enter(nodes, position(), segment) : undefined;

  const rests = gather(parts, (part) => part.additionalProperties);
  const others = child("*", rests, () => expansion.otherMembers());
  const patterns = expansion.patterns.map((pattern) => {
    const nodes = gather(parts, (part) => part.patternProperties?.get(pattern) ?? part.additionalProperties);
    return [pattern, child("*", nodes, () => expansion.underPattern(pattern))] as const;
  });
  const isMap = others || patterns.length > 0 || rests.some((rest) => rest.types !== NO_TYPE && !acceptsAll(rest));
  const membersOf = memberIndex(parts);
  const members = [...(isMap ? expansion.names : propertyNamesOf(parts))].map(
    (name) => [name, child(name, membersOf(name), () => expansion.member(name))] as const,
  );
  const objects: Plan = {
    children: [others, ...[...members, ...patterns].map(([, writerCase]) => writerCase)],
    assertions(schemaOf, isFree) {
      // Beside `additionalProperties`, a free name must still be listed, to be exempt from it.
      const listed = (entries: typeof members) =>
        entries.filter(([, writerCase]) => !isFree(writerCase) || !isFree(others));
      // A name under a pattern need not fall under the `additionalProperties` that its case may come from.
      const guarded = (writerCase: Child): SchemaNode =>
        writerCase && !isFree(writerCase)
          ? derive(schemaOf(writerCase), {
              if: derive(schemaOf(writerCase), { allOf: writerCase.parts }),
              ifTrue: schemaOf(writerCase),
            })
          : schemaOf(writerCase);
      return {
        properties: new Map(listed(members).map(([name, writerCase]) => [name, schemaOf(writerCase)])),
        patternProperties: new Map(listed(patterns).map(([pattern, writerCase]) => [pattern, guarded(writerCase)])),
        additionalProperties: isFree(others) ? undefined : schemaOf(others),
      };
    },
  };

  const { prefixLength } = expansion;
  const items = Array.from({ length: prefixLength + 1 }, (_, index) => {
    const nodes = childSchemas(parts, index);
    return child(index < prefixLength ? index : "*", nodes, () => expansion.item(index));
  });
  const arrays: Plan = {
    children: items,
    assertions: (schemaOf) => ({
      prefixItems: prefixLength > 0 ? items.slice(0, -1).map(schemaOf) : undefined,
      items: schemaOf(items.at(-1)),
    }),
  };
  const contained = gather(parts, ({ contains, minContains }): Plan[] => {
    if (!contains || prefixLength > 0) return [];
    const item = child("*", [contains], () => expansion.item(0));
    return [
      { children: [item], assertions: (schemaOf) => ({ contains: both(contains, schemaOf(item)), minContains }) },
    ];
  });
  return [objects, arrays, ...contained];
}

/** What a branch or a consequence declares restricts only the values that fall under it. */
export function planCases({ parts, position }: WriterCase, within: (node?: SchemaNode) => Child): Plan[] {
  const plans = unionsOf(parts).map(({ branches }): Plan => {
    const inPlay = position.choice?.(branches) ?? branches;
    const children = inPlay.map((branch) => (typesOf(branch) & CONTAINER ? within(branch) : undefined));
    const [only, another] = children.filter(Boolean);
    return {
      children,
      assertions: (schemaOf) =>
        another
          ? { anyOf: inPlay.map((branch, index) => both(branch, schemaOf(children[index]))) }
          : { ref: schemaOf(only) },
    };
  });
  const when = (test: SchemaNode, ...children: Child[]): Plan => ({
    children,
    assertions: (schemaOf) => ({ if: test, ifTrue: schemaOf(children[0]), ifFalse: schemaOf(children[1]) }),
  });
  for (const part of parts) {
    if (part.if) plans.push(when(part.if, within(part.ifTrue), within(part.ifFalse)));
    for (const [name, consequence] of part.dependentSchemas ?? []) {
      plans.push(when(derive(part, { types: OBJECT, required: [name] }), within(consequence)));
    }
  }
  return plans;
}

export function planTags(
  parts: readonly SchemaNode[],
  { discriminator, tagged, otherwise }: TagSplit,
  enter: Enter,
): Plan {
  const origin = parts[0] as SchemaNode;
  const cases = [...tagged.values()].map(({ value, position }) => ({ value, writerCase: enter(parts, position) }));
  const untagged = enter(parts, otherwise);
  const hasTag = (some: typeof cases, ref?: SchemaNode): SchemaNode => {
    const properties = new Map([[discriminator, derive(origin, { values: some.map(({ value }) => value) })]]);
    return derive(origin, { types: OBJECT, required: [discriminator], properties, ref });
  };
  return {
    children: [untagged, ...cases.map(({ writerCase }) => writerCase)],
    assertions(schemaOf, isFree) {
      const restricted = gather(cases, (each) =>
        isFree(each.writerCase) ? [] : hasTag([each], schemaOf(each.writerCase)),
      );
      const anyOf = [hasTag(cases.filter(({ writerCase }) => isFree(writerCase))), ...restricted];
      return { if: hasTag(cases), ifTrue: derive(origin, { anyOf }), ifFalse: schemaOf(untagged) };
    },
  };
}

function both(node: SchemaNode, restriction: SchemaNode): SchemaNode {
  return derive(node, { allOf: [node, restriction] });
}
