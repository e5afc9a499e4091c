import { oncePer } from "../collections/once.js";
import { jsonEqual } from "../json/equal.js";
import type { ExactValue } from "../json/value.js";
import { SchemaError } from "../schema/error.js";
import { locationOf, type SchemaNode } from "../schema/node.js";
import { ANY_TYPE, NO_TYPE, OBJECT, type TypeSet, typeOf } from "../schema/types.js";
import { isClosure, settle } from "./closure.js";

const MAX_ALTERNATIVES = 4096;

/** One way through a schema's unions: the nodes that then apply to a value together, and what they leave of it. */
export interface Alternative {
  readonly nodes: readonly SchemaNode[];
  readonly types: TypeSet;
  readonly values: readonly ExactValue[] | undefined;
}

/**
 * Spells out what a list of schemas asks of one value, following references and `allOf` and splitting at unions, and
 * at `if` too where `conditionals` is set. Every value that the schemas accept falls under some alternative.
 */
export function alternativesOf(nodes: readonly SchemaNode[], conditionals: boolean): Alternative[] {
  function add(partials: Alternative[], node: SchemaNode | undefined): Alternative[] {
    if (node === undefined) return partials;
    if (isClosure(node)) {
      return partials.flatMap((partial) => settle(node, (guard) => judge(partial, guard)).reduce(add, [partial]));
    }
    const done = partials.filter((partial) => partial.nodes.includes(node));
    let open = partials.filter((partial) => !partial.nodes.includes(node)).flatMap((partial) => narrow(partial, node));
    if (open.length === 0) return done;
    // Parts with no source restate `unevaluated*` in terms of the branches, so they are cheap once a branch is chosen.
    const parts = node.allOf ?? [];
    open = [node.ref, ...parts.filter(({ source }) => source)].reduce(add, open);
    for (const union of [node.anyOf, node.oneOf]) {
      if (union === undefined) continue;
      // A union is met already by an alternative that holds one of its branches.
      const split = (partial: Alternative) =>
        holdsOneOf(partial, union) ? partial : union.flatMap((it) => add([partial], it));
      open = bounded(open.flatMap(split));
    }
    if (conditionals && node.if !== undefined && node.ifTrue !== undefined && node.ifFalse !== undefined) {
      open = bounded([...add(add(open, node.if), node.ifTrue), ...add(open, node.ifFalse)]);
    }
    return [...done, ...parts.filter(({ source }) => !source).reduce(add, open)];
  }
  /** Whether a guard holds for all objects of an alternative, or for none. */
  function judge(partial: Alternative, guard: SchemaNode): boolean | undefined {
    const holds = (part: SchemaNode): boolean =>
      partial.nodes.includes(part) || (!part.source && Boolean(part.anyOf?.some(holds) ?? part.allOf?.every(holds)));
    if (holds(guard)) return true;
    return !excludes(partial, guard) && add([partial], guard).some(({ types }) => types & OBJECT) && undefined;
  }
  function bounded(alternatives: Alternative[]): Alternative[] {
    if (alternatives.length <= MAX_ALTERNATIVES) return alternatives;
    throw new SchemaError(locationOf(nodes[0] as SchemaNode), `its unions combine in over ${MAX_ALTERNATIVES} ways`);
  }
  return nodes.reduce(add, [{ nodes: [], types: ANY_TYPE, values: undefined }]);
}

function narrow(partial: Alternative, node: SchemaNode): Alternative[] {
  // `not: {}` is how zod spells "never".
  if (node.not?.source !== undefined && Object.keys(node.not.source).length === 0) return [];
  if (excludes(partial, node)) return [];
  let types = partial.types & node.types;
  if (partial.nodes.some((held) => differInTag(held, node))) types &= ~OBJECT;
  const both = partial.values && node.values;
  const values = (node.values ?? partial.values)?.filter(
    (value) => typeOf(value) & types && (!both || partial.values?.some((other) => jsonEqual(value, other))),
  );
  if (values !== undefined) types = values.reduce((set: TypeSet, value) => set | typeOf(value), NO_TYPE);
  return types === NO_TYPE ? [] : [{ nodes: [...partial.nodes, node], types, values }];
}

const setOf = oncePer((branches: readonly SchemaNode[]) => new Set(branches));

/** Branches come up again in what `unevaluated*` is rewritten to, and those of one `oneOf` must not combine. */
function excludes(partial: Alternative, node: SchemaNode): boolean {
  return partial.nodes.some(({ oneOf }) => oneOf && setOf(oneOf).has(node) && holdsOneOf(partial, oneOf));
}

function holdsOneOf({ nodes }: Alternative, branches: readonly SchemaNode[]): boolean {
  const set = setOf(branches);
  return nodes.some((node) => set.has(node));
}

function differInTag(a: SchemaNode, b: SchemaNode): boolean {
  return (a.required ?? []).some((name) => {
    const [ours, theirs] = [a, b].map((node) => node.properties?.get(name)?.values);
    return ours && theirs && !ours.some((value) => theirs.some((other) => jsonEqual(value, other)));
  });
}
