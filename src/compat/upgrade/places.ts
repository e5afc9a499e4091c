import { jsonEqual } from "../../json/equal.js";
import type { Case, Operation, Recurse } from "../../operations/operation.js";
import { ANY, indexOf, type Path, pathOf } from "../../operations/path.js";
import { pointersOf } from "../../operations/scope.js";
import { interpreter } from "../../operations/standard-interpreter.js";
import { applicable, nestedChildren, type SchemaNode } from "../../schema/node.js";
import { childSchemas } from "../../view/children.js";
import { assertsItself, setKeyOf } from "../../view/parts.js";
import { inTurn, type Spread, spreadOf } from "./follow.js";
import type { Step } from "./step.js";

/** The place that an operation works on, in the old document and in the new one. */
export interface Place {
  readonly operation: Operation;
  /** Those that it lies in, from the outermost. */
  readonly cases: readonly Case[];
  readonly before: Path;
  readonly after: Path;
  /** `before` and `after`, and the other paths for documents that some `case` does not apply to. */
  readonly origins: readonly Path[];
  readonly ends: readonly Path[];
  /** Leads from paths below `before`, as the operation finds them, to the old document. */
  readonly back: Spread;
}

/** Leads from the value that a list of operations works on to the old document and to the new one. */
interface Frame {
  readonly back: Spread;
  readonly forth: Spread;
  readonly cases: readonly Case[];
}

const ROOT: Frame = { back: inTurn([]), forth: inTurn([]), cases: [] };

/**
 * For the operations and those within them. One object may stand at several places of a list. Within a `recurse` they
 * are those of the first use, and with a `step` also of each use that other subschemas describe.
 */
export function placesOf(operations: readonly Operation[], step?: Step, outer = ROOT): Place[] {
  const forth = operations.map((each) => spreadOf([each]));
  const back = operations.map((each) => spreadOf(interpreter.invert([each])));
  return operations.flatMap((operation, index) => {
    const [start, end] = pointersOf(operation).map(pathOf) as [Path, Path];
    const frame: Frame = {
      back: inTurn([under([start]), ...back.slice(0, index).reverse(), outer.back]),
      forth: inTurn([under([end]), ...forth.slice(index + 1), outer.forth]),
      cases: operation.op === "case" ? [...outer.cases, operation] : outer.cases,
    };
    const [origins, ends] = [frame.back([[]]), frame.forth([[]])];
    const [before, after] = [origins[0] as Path, ends[0] as Path];
    const place = { operation, cases: outer.cases, before, after, origins, ends, back: frame.back };
    if (!("operations" in operation)) return place;
    const frames = step && operation.op === "recurse" ? usesOf(operation, frame, step) : [frame];
    return [place, ...frames.flatMap((each) => placesOf(operation.operations, step, each))];
  });
}

const under =
  (starts: readonly Path[]): Spread =>
  (paths) =>
    starts.flatMap((start) => paths.map((path) => [...start, ...path]));

function usesOf({ through, operations, outerFirst }: Recurse, first: Frame, { old, next }: Step): Frame[] {
  const across = spreadOf(outerFirst ? interpreter.invert(operations) : operations);
  const uses = new Map<string, Frame>();
  const describe = (root: SchemaNode, spread: Spread): string =>
    setKeyOf(spread([[]]).flatMap((path) => allSchemasAt([root], path)));
  const note = (use: Frame): void => {
    const key = `${describe(old, use.back)} ${describe(next, use.forth)}`;
    if (!uses.has(key)) uses.set(key, use);
  };
  note(first);
  for (const { back, forth, cases } of uses.values()) {
    for (const hop of through.map(pathOf)) {
      const [before, after] = outerFirst ? [across([hop]), [hop]] : [[hop], across([hop])];
      for (const from of before) {
        for (const to of after)
          note({ back: inTurn([under([from]), back]), forth: inTurn([under([to]), forth]), cases });
      }
    }
  }
  return [...uses.values()];
}

/** The subschemas that may have a say about a value at the path, where `*` is a key or an index that they do not name. */
export function schemasAt(root: SchemaNode, path: Path): SchemaNode[] {
  return path.reduce((nodes, key) => applicable(childrenAt(nodes, key)), applicable([root]));
}

/** The same, where `*` is any key or index, as it is to an operation. */
export function allSchemasAt(roots: readonly SchemaNode[], path: Path): SchemaNode[] {
  return path.reduce((nodes, key) => applicable(allChildrenAt(nodes, key)), applicable(roots));
}

export const allChildrenAt = (nodes: readonly SchemaNode[], key: string): SchemaNode[] =>
  key === ANY ? nodes.flatMap(nestedChildren) : childrenAt(nodes, key);

export function childrenAt(nodes: readonly SchemaNode[], key: string): SchemaNode[] {
  if (key !== ANY) return [key, indexOf(key) ?? []].flat().flatMap((segment) => childSchemas(nodes, segment));
  return nodes.flatMap(({ items, additionalProperties, patternProperties }) =>
    [items ?? [], additionalProperties ?? [], ...(patternProperties?.values() ?? [])].flat(),
  );
}

/** What an absent value stands for: the old version's `default`, or else the new one's, or its only value. */
export function impliedValues(old: readonly SchemaNode[], next: readonly SchemaNode[]): unknown[] {
  const defaults = (nodes: readonly SchemaNode[]): unknown[] =>
    nodes.map(({ source }) => source?.default).filter((value) => value !== undefined);
  const [first, ...others] = next.filter(assertsItself).map(({ values }) => values);
  const only =
    first?.length === 1 && others.every((values) => values && jsonEqual([...values], [...first])) ? [...first] : [];
  return [defaults(old), defaults(next)].find(({ length }) => length > 0) ?? only;
}
