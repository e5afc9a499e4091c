// `unevaluatedProperties` is rewritten to an `allOf`: a node that lists every declared name, and for each group of
// names the choice "they count as unevaluated, or the branch that declares them holds". Once a branch is chosen, most
// of those choices are made, and taking them one by one would cost time cubic in the width of a union.

import { oncePer } from "../collections/once.js";
import { derive, type SchemaNode } from "../schema/node.js";

interface Choice {
  readonly part: SchemaNode;
  readonly guard: SchemaNode;
  readonly names: readonly string[];
}

export function isClosure({ source, keyword, allOf = [] }: SchemaNode): boolean {
  const [list, ...choices] = allOf;
  const isRewritten = source === undefined && keyword === "unevaluatedProperties" && list?.source === undefined;
  return isRewritten && list?.additionalProperties !== undefined && choices.every(isChoice);
}

function isChoice({ source, anyOf }: SchemaNode): boolean {
  return source === undefined && anyOf?.length === 2 && anyOf[0]?.keyword === "unevaluatedProperties";
}

const partsOf = oncePer((closure: SchemaNode) => {
  const [list, ...parts] = closure.allOf as [SchemaNode, ...SchemaNode[]];
  const declared = [...(list.properties?.keys() ?? [])];
  const choices = parts.map((part): Choice => {
    const [{ properties, additionalProperties }, guard] = part.anyOf as [SchemaNode, SchemaNode];
    const names = additionalProperties ? declared.filter((name) => !properties?.has(name)) : properties?.keys();
    return { part, guard, names: [...(names ?? [])] };
  });
  const guarded = new Set(choices.flatMap(({ names }) => names));
  const certain = declared.filter((name) => !guarded.has(name));
  // Equal lists must be one node, or a walk over a recursive schema would never end.
  return { list, choices, certain, lists: new Map<string, SchemaNode>() };
});

/** What is left of a closure, given which guards hold. `judge` answers `undefined` for one that may or may not. */
export function settle(closure: SchemaNode, judge: (guard: SchemaNode) => boolean | undefined): SchemaNode[] {
  const { list, choices, certain, lists } = partsOf(closure);
  const names = [...certain];
  const open: SchemaNode[] = [];
  for (const choice of choices) {
    const holds = judge(choice.guard);
    if (holds !== false) names.push(...choice.names);
    if (holds === undefined) open.push(choice.part);
  }
  const key = JSON.stringify(names);
  const { patternProperties, additionalProperties } = list;
  const properties = new Map(names.map((name) => [name, list.properties?.get(name) as SchemaNode]));
  if (!lists.has(key)) lists.set(key, derive(list, { properties, patternProperties, additionalProperties }));
  return [lists.get(key) as SchemaNode, ...open];
}
