import { jsonEqual } from "../../json/equal.js";
import { allOperations, type Operation } from "../../operations/operation.js";
import { ANY, indexOf, type Path, pathOf } from "../../operations/path.js";
import { pointersOf } from "../../operations/scope.js";
import { interpreter } from "../../operations/standard-interpreter.js";
import { applicable, type SchemaNode } from "../../schema/node.js";
import { childSchemas } from "../../view/children.js";
import { assertsItself } from "../../view/parts.js";

/** The place that an operation works on, in the old document and in the new one. It may be within another operation. */
export function placeOf(operations: readonly Operation[], operation: Operation): { before: Path; after: Path } {
  const index = operations.findIndex((each) => allOperations([each]).includes(operation));
  const outer = operations[index] as Operation;
  const [start, end] = pointersOf(outer);
  const inner = outer !== operation && "operations" in outer ? placeOf(outer.operations, operation) : undefined;
  return {
    before: interpreter.follow(interpreter.invert(operations.slice(0, index)), [
      ...pathOf(start),
      ...(inner?.before ?? []),
    ]),
    after: interpreter.follow(operations.slice(index + 1), [...pathOf(end), ...(inner?.after ?? [])]),
  };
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
