import type { Segment } from "../../json/pointer.js";
import { type Assertions, derive, propertyNamesOf, type SchemaNode } from "../../schema/node.js";
import { ARRAY, NO_TYPE, OBJECT } from "../../schema/types.js";
import { childSchemas, memberIndex } from "../../view/children.js";
import { acceptsAll, typesOf } from "../../view/parts.js";
import { unionsOf } from "../../view/unions.js";
import type { Layout } from "./layout.js";
import type { Cases, Position } from "./positions.js";
import type { Scope } from "./scopes.js";

type Child = Scope | undefined;

export type Enter = (
  nodes: readonly SchemaNode[],
  at: Position | undefined,
  segment?: Segment,
  isSettled?: boolean,
) => Child;

/** Hands some values on to other scopes. It is run only if one of `children` forbids something. */
export interface Plan {
  readonly children: readonly Child[];
  assertions(schemaOf: (child: Child) => SchemaNode, isFree: (child: Child) => boolean): Assertions;
}

const CONTAINER = OBJECT | ARRAY;

export function planChildren(parts: readonly SchemaNode[], layout: Layout, enter: Enter): Plan[] {
  const child = (segment: Segment, nodes: readonly SchemaNode[], position: () => Position | undefined): Child =>
    nodes.length > 0 && typesOf(...nodes) & CONTAINER ? enter(nodes, position(), segment) : undefined;

  const rests = parts.flatMap((part) => part.additionalProperties ?? []);
  const others = child("*", rests, layout.otherMembers);
  const patterns = [...layout.patterns].map(([pattern, below]) => {
    const nodes = parts.flatMap((part) => part.patternProperties?.get(pattern) ?? part.additionalProperties ?? []);
    return [pattern, child("*", nodes, below)] as const;
  });
  const isMap = others || patterns.length > 0 || rests.some((rest) => rest.types !== NO_TYPE && !acceptsAll(rest));
  const membersOf = memberIndex(parts);
  const members = [...(isMap ? layout.names : propertyNamesOf(parts))].map(
    (name) => [name, child(name, membersOf(name), () => layout.member(name))] as const,
  );
  const objects: Plan = {
    children: [others, ...[...members, ...patterns].map(([, scope]) => scope)],
    assertions(schemaOf, isFree) {
      // Beside `additionalProperties`, a free name must still be listed, to be exempt from it.
      const listed = (entries: typeof members) => entries.filter(([, scope]) => !isFree(scope) || !isFree(others));
      // A name under a pattern need not fall under the `additionalProperties` that its scope may come from.
      const guarded = (scope: Child): SchemaNode =>
        scope && !isFree(scope)
          ? derive(schemaOf(scope), { if: derive(schemaOf(scope), { allOf: scope.parts }), ifTrue: schemaOf(scope) })
          : schemaOf(scope);
      return {
        properties: new Map(listed(members).map(([name, scope]) => [name, schemaOf(scope)])),
        patternProperties: new Map(listed(patterns).map(([pattern, scope]) => [pattern, guarded(scope)])),
        additionalProperties: isFree(others) ? undefined : schemaOf(others),
      };
    },
  };

  const { prefixLength } = layout;
  const items = Array.from({ length: prefixLength + 1 }, (_, index) => {
    const nodes = childSchemas(parts, index);
    return child(index < prefixLength ? index : "*", nodes, () => layout.item(index));
  });
  const arrays: Plan = {
    children: items,
    assertions: (schemaOf) => ({
      prefixItems: prefixLength > 0 ? items.slice(0, -1).map(schemaOf) : undefined,
      items: schemaOf(items.at(-1)),
    }),
  };
  const contained = parts.flatMap(({ contains, minContains }): Plan[] => {
    if (!contains || prefixLength > 0) return [];
    const item = child("*", [contains], () => layout.item(0));
    return [
      { children: [item], assertions: (schemaOf) => ({ contains: both(contains, schemaOf(item)), minContains }) },
    ];
  });
  return [objects, arrays, ...contained];
}

/** What a branch or a consequence declares restricts only the values that fall under it. */
export function planCases({ parts, position }: Scope, within: (node?: SchemaNode) => Child): Plan[] {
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
  { discriminator, tagged, otherwise }: Cases,
  enter: Enter,
): Plan {
  const origin = parts[0] as SchemaNode;
  const cases = [...tagged.values()].map(({ value, position }) => ({ value, scope: enter(parts, position) }));
  const untagged = enter(parts, otherwise);
  const hasTag = (some: typeof cases, ref?: SchemaNode): SchemaNode => {
    const properties = new Map([[discriminator, derive(origin, { values: some.map(({ value }) => value) })]]);
    return derive(origin, { types: OBJECT, required: [discriminator], properties, ref });
  };
  return {
    children: [untagged, ...cases.map(({ scope }) => scope)],
    assertions(schemaOf, isFree) {
      const restricted = cases.flatMap((each) => (isFree(each.scope) ? [] : hasTag([each], schemaOf(each.scope))));
      const anyOf = [hasTag(cases.filter(({ scope }) => isFree(scope))), ...restricted];
      return { if: hasTag(cases), ifTrue: derive(origin, { anyOf }), ifFalse: schemaOf(untagged) };
    },
  };
}

function both(node: SchemaNode, restriction: SchemaNode): SchemaNode {
  return derive(node, { allOf: [node, restriction] });
}
