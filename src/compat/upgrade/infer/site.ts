import { formatPointer } from "../../../json/pointer.js";
import type { Operation } from "../../../operations/operation.js";
import { ANY, type Path } from "../../../operations/path.js";
import type { SchemaNode } from "../../../schema/node.js";
import { longestPrefix } from "../../../view/children.js";
import { conjuncts, target } from "../../../view/parts.js";
import type { Stop } from "../misfit.js";
import { referenceTo } from "./reading.js";

/** The deepest value on the way to a misfit that operations can name, in every document alike. */
export interface Site {
  readonly stop: Stop;
  /** The next stop, where the fault lies further in. */
  readonly beyond: Stop | undefined;
  readonly path: Path;
  /** Names the schema of the value. */
  readonly reference: { $ref: string };
  /** The cases on the way, in words. */
  readonly cases: readonly string[];
  /** Operations for the value, given its pointer within the innermost case, as operations for the document. */
  lift(operationsAt: (pointer: string) => Operation[]): Operation[];
}

export function siteOf(way: readonly Stop[], root: SchemaNode): Site {
  // A fault at every depth of a recursive definition is one question, about its first use.
  const targets = way.map(({ node }) => target(node));
  const repeat = targets.findIndex((node, index) => targets.lastIndexOf(node) > index);
  const segments = way.map((stop, index) =>
    index > 0 && stop.segment !== undefined ? generalized(way[index - 1] as Stop, stop) : [],
  );
  const unnamed = segments.indexOf(undefined);
  const end = Math.min(repeat < 0 ? way.length : repeat + 1, unnamed < 0 ? way.length : unnamed);
  const last = way.slice(0, end).findLastIndex(({ node }) => referenceTo(node, root) !== undefined);
  const stop = way[last] as Stop;
  const pathOver = (from: number, to: number): Path => segments.slice(from, to + 1).flat() as string[];
  const cases = way.slice(0, last + 1).flatMap(({ where }, index) => (where ? { where, index } : []));
  return {
    stop,
    beyond: way[last + 1],
    path: pathOver(0, last),
    reference: referenceTo(stop.node, root) as { $ref: string },
    cases: cases.flatMap(({ where }) =>
      Object.entries(where).map(([name, tag]) => `"${name}" is ${JSON.stringify(tag)}`),
    ),
    lift: (operationsAt) =>
      cases.reduceRight<Operation[]>(
        (operations, { where, index }, depth) => [
          { op: "case", path: formatPointer(pathOver(cases[depth - 1]?.index ?? 0, index)), where, operations },
        ],
        operationsAt(formatPointer(pathOver(cases.at(-1)?.index ?? 0, last))),
      ),
  };
}

/** The segment that names all the values that have the child's schema, and no others. */
function generalized(parent: Stop, { segment, node }: Stop): string[] | undefined {
  const parts = conjuncts([parent.node]);
  if (typeof segment === "number") {
    const length = longestPrefix(parts);
    return length === 0 ? [ANY] : segment < length ? [String(segment)] : undefined;
  }
  if (parts.some(({ properties }) => properties?.get(segment as string) === node))
    return segment === ANY ? undefined : [segment as string];
  const isMap = parts.every(({ properties, patternProperties }) => !properties?.size && !patternProperties);
  return isMap && node.types !== 0 ? [ANY] : undefined;
}
