import { gather } from "../../collections/groups.js";
import type { Segment } from "../../json/pointer.js";
import { applicable, propertyNamesOf, type SchemaNode } from "../../schema/node.js";
import { ARRAY, NO_TYPE, OBJECT, type TypeSet } from "../../schema/types.js";
import { covers, longestPrefix, memberSchemas, patternsOf, restOf } from "../../view/children.js";
import { typesOf } from "../../view/parts.js";
import { describing, type EditTest, type FlatPair, type PairStep } from "./pair.js";
import { patternStep } from "./steps.js";

type Select = (node: SchemaNode) => SchemaNode | readonly SchemaNode[] | undefined;

/** The members and items that the old version describes, and that were edited. `moved` ones are followed tag by tag. */
export function childSteps(
  { old, next, elsewhere }: FlatPair,
  types: TypeSet,
  isEdited: EditTest,
  moved?: ReadonlySet<Segment>,
): PairStep[] {
  const steps: PairStep[] = [];
  /** Adds the step to one child. Unless it `isNeeded`, there is none where the new schema says nothing of that child. */
  const follow = (segment: Segment, select: Select, selectNew = select, isNeeded = true): void => {
    const from = selectFrom(old, select).filter(isPossible);
    if (from.length === 0) return;
    const direct = selectFrom(next, selectNew);
    if (!isEdited(from, direct) || !direct.every(isPossible)) return;
    const indirect = selectFrom(elsewhere, selectNew).filter((node) => !direct.includes(node));
    const heirs = indirect.filter((node) => typesOf(...from, node) !== NO_TYPE);
    if (direct.length === 0 && heirs.length === 0 && (indirect.length > 0 || !isNeeded)) return;
    if (direct.length > 0) steps.push({ old: from, next: direct, around: describing(heirs, from), segment });
    else if (!moved?.has(segment))
      steps.push({ old: from, next: heirs, isEither: heirs.length > 1, around: [], segment });
  };
  if (types & OBJECT) {
    const declared =
      (name: string): Select =>
      (node) =>
        node.patternProperties && covers(node, name) ? memberSchemas(node, name) : node.properties?.get(name);
    // A field that is gone is one finding, whatever it held.
    for (const name of propertyNamesOf(old)) follow(name, declared(name), undefined, false);
    const rest: Select = (node) => restOf(node, "additionalProperties");
    const patterns = patternsOf(old);
    const successors: Select = (node) => {
      const edited = [...(node.patternProperties ?? [])].filter(([pattern]) => !patterns.includes(pattern));
      return edited.length > 0 ? edited.map(([, schema]) => schema) : rest(node);
    };
    for (const pattern of patterns) {
      const under = patternStep(pattern).select;
      follow("*", under, selectFrom([...next, ...elsewhere], under).length > 0 ? under : successors);
    }
    follow("*", rest, (node) => (restOf(node, "additionalProperties")?.source ? rest : successors)(node));
    if (patterns.length > 0 || selectFrom(old, rest).some(isPossible)) {
      // A new name or pattern takes over entries of a map.
      const named = propertyNamesOf(applicable(old));
      for (const name of propertyNamesOf(next)) {
        const entry: Select = (node) => declared(name)(node) ?? rest(node);
        if (!named.has(name)) follow(name, entry, declared(name), false);
      }
      for (const pattern of patternsOf(next)) {
        if (patterns.length === 0) follow("*", rest, patternStep(pattern).select, false);
      }
    }
    follow("*", (node) => node.propertyNames, undefined, false);
  }
  if (types & ARRAY) {
    const length = longestPrefix([...old, ...next]);
    for (let index = 0; index < length; index++)
      follow(index, (node) => node.prefixItems?.[index] ?? restOf(node, "items"));
    follow("*", (node) => restOf(node, "items"));
    follow(
      "*",
      (node) => node.contains && (node.items ? [node.contains, node.items] : node.contains),
      undefined,
      false,
    );
  }
  return steps;
}

function isPossible(node: SchemaNode): boolean {
  return node.types !== NO_TYPE;
}

/** Leaves out the nodes that a rewrite made, which no author wrote. */
function selectFrom(nodes: readonly SchemaNode[], select: Select): SchemaNode[] {
  return gather(nodes, (node) => node.source && select(node));
}
