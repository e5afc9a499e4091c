import { gather } from "../../collections/groups.js";
import { jsonKey } from "../../json/equal.js";
import { applicable, type SchemaNode } from "../../schema/node.js";
import { NO_TYPE } from "../../schema/types.js";
import { linksOf, typesOf } from "../../view/parts.js";
import { tagsOf } from "../../view/tags.js";
import { unionsOf } from "../../view/unions.js";
import { hasWatchedAnnotation } from "./annotations.js";
import type { Step } from "./steps.js";

/** The old and the new subschemas of one value. */
export interface Pair {
  readonly old: readonly SchemaNode[];
  readonly next: readonly SchemaNode[];
  /** What the new schema says of the value outside `next`, as the holder of a union does beside its branch. */
  readonly around: readonly SchemaNode[];
  /** Whether `old` is one case of the value and `next` the whole of it, so that what `next` adds may not be new. */
  readonly isPart?: boolean | undefined;
  /** The discriminators whose tags are known here. What those select is already in `old` and `next`. */
  readonly switched?: readonly string[] | undefined;
}

/** A pair with `$ref` and `allOf` followed on both sides. */
export interface FlatPair extends Pair {
  /** `around`, and the branches and consequences within `next` that the old value may fall under. */
  readonly elsewhere: readonly SchemaNode[];
}

/** A step, with the pair that it leads to. `next` is empty where the new schema says nothing of the value. */
export interface PairStep extends Step, Pair {
  /** Whether `next` holds alternatives, where it otherwise holds subschemas that all apply. */
  readonly isEither?: boolean;
}

/** Tells whether anything, annotations included, differs between the old and the new subschemas of a value. */
export type EditTest = (old: readonly SchemaNode[], next: readonly SchemaNode[]) => boolean;

/**
 * The nodes, and all within them that may describe a value of `old`. That leaves out `if` and `not`, which only test
 * a value, and the cases for another type or tag or that `isApart` rules out, unless a union has no other.
 */
export function describing(
  nodes: readonly SchemaNode[],
  old: readonly SchemaNode[],
  isApart?: (branch: SchemaNode) => boolean,
): SchemaNode[] {
  const fitting = (branches: readonly SchemaNode[]): readonly SchemaNode[] => {
    const some = branches.filter((branch) => mayShareValues(old, branch));
    const fewer = isApart && some.length > 1 ? some.filter((branch) => !isApart(branch)) : [];
    return fewer.length > 0 ? fewer : some.length > 0 ? some : branches;
  };
  return applicable(nodes, (node) => {
    const children = linksOf(node).filter(({ source }) => source);
    for (const { branches } of unionsOf([node])) for (const branch of fitting(branches)) children.push(branch);
    if (node.dependentSchemas) children.push(...node.dependentSchemas.values());
    if (!node.if) return children;
    const mayPass = mayShareValues(old, node.if);
    if (node.ifTrue && mayPass) children.push(node.ifTrue);
    if (node.ifFalse && !(mayPass && overlaps(old, node.if).length > 0)) children.push(node.ifFalse);
    return children;
  });
}

/** False where types or tags show that no value meets both. */
export function mayShareValues(old: readonly SchemaNode[], other: SchemaNode): boolean {
  return typesOf(...old, other) !== NO_TYPE && overlaps(old, other).every(Boolean);
}

/** For each tag that both have, whether they have a value of it in common. The last of `old` is the narrowest. */
function overlaps(old: readonly SchemaNode[], other: SchemaNode): boolean[] {
  if (tagsOf(other).size === 0) return [];
  return gather(tagsOf(other), ([name, values]) => {
    const own = old.map((node) => tagsOf(node).get(name)).findLast(Boolean);
    if (!own) return [];
    const keys = new Set(own.map(jsonKey));
    return values.some((value) => keys.has(jsonKey(value)));
  });
}

/** Whether a node describes a child or has a watched annotation. No other needs to be kept in `around`. */
export function saysAnything(node: SchemaNode): boolean {
  const { properties, patternProperties, additionalProperties, prefixItems, items } = node;
  return (
    Boolean(properties ?? patternProperties ?? additionalProperties ?? prefixItems ?? items) ||
    hasWatchedAnnotation(node)
  );
}
