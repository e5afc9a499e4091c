import { jsonEqual } from "../../json/equal.js";
import type { Operation } from "../../operations/operation.js";
import { ANY, indexOf, type Path, pathOf } from "../../operations/path.js";
import { pointersOf } from "../../operations/scope.js";
import { interpreter } from "../../operations/standard-interpreter.js";
import { applicable, type SchemaNode } from "../../schema/node.js";
import { childSchemas } from "../../view/children.js";
import { assertsItself } from "../../view/parts.js";

/** The place that an operation works on, in the old document and in the new one. */
export interface Place {
  readonly operation: Operation;
  readonly before: Path;
  readonly after: Path;
}

/** For the operations and those within them. One object may stand at several places of a list. */
export function placesOf(operations: readonly Operation[]): Place[] {
  const forth = operations.map((each) => interpreter.follower([each]));
  const back = operations.map((each) => interpreter.follower(interpreter.invert([each])));
  return operations.flatMap((outer, index) => {
    const [start, end] = pointersOf(outer).map(pathOf) as [Path, Path];
    const within = "operations" in outer ? placesOf(outer.operations) : [];
    return [{ operation: outer, before: [], after: [] }, ...within].map(({ operation, before, after }) => ({
      operation,
      before: back.slice(0, index).reduceRight<Path>((path, follow) => follow(path), [...start, ...before]),
      after: forth.slice(index + 1).reduce<Path>((path, follow) => follow(path), [...end, ...after]),
    }));
  });
}

/** The subschemas that may have a say about a value at the path. */
export function schemasAt(root: SchemaNode, path: Path): SchemaNode[] {
  return path.reduce((nodes, key) => applicable(childrenAt(nodes, key)), applicable([root]));
}

function childrenAt(nodes: readonly SchemaNode[], key: string): SchemaNode[] {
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
