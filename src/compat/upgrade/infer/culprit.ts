import { ANY, type Path } from "../../../operations/path.js";
import { interpreter } from "../../../operations/standard-interpreter.js";
import type { SchemaNode } from "../../../schema/node.js";
import { longestPrefix } from "../../../view/children.js";
import { conjuncts, target } from "../../../view/parts.js";
import type { Stop } from "../misfit.js";
import { schemasAt } from "../places.js";
import type { Upgrade } from "../upgrade.js";
import type { Question } from "./inference.js";
import { ask, below, type Draft, finished, type Plan, where } from "./plan.js";
import { referenceTo } from "./reading.js";

/** The deepest value on the way to a misfit that operations can name, in every document alike. */
export interface Culprit {
  readonly stop: Stop;
  /** The next stop, where the fault lies further in. */
  readonly beyond: Stop | undefined;
  /** Whether a name of its own leads to the value, so that it can be left out. */
  readonly isMember: boolean;
  /** Names the schema of the value. */
  readonly reference: { $ref: string };
  /** The old subschemas of the value, or of one of its members. */
  former(...path: Path): SchemaNode[];
  /** A question about the value, as one about the document. */
  place(question: Question): Question;
}

export function culpritOf(way: readonly Stop[], { step, operations }: Upgrade): Culprit {
  // A fault at every depth of a recursive definition is one question, about its first use.
  const targets = way.map(({ node }) => target(node));
  const repeat = targets.findIndex((node, index) => targets.lastIndexOf(node) > index);
  const segments = way.map((stop, index) => generalized(way[index - 1], stop));
  const unnamed = segments.indexOf(undefined);
  const end = Math.min(repeat < 0 ? way.length : repeat + 1, unnamed < 0 ? way.length : unnamed);
  const last = way.slice(0, end).findLastIndex(({ node }) => referenceTo(node, step.next) !== undefined);
  const stop = way[last] as Stop;
  const path = segments.slice(0, last + 1).flat() as string[];
  const outwards = (plan: Plan, { tag }: Stop, index: number): Plan =>
    tag ? where(...tag, plan) : below(segments[index] as Path, plan);
  return {
    stop,
    beyond: way[last + 1],
    isMember: typeof stop.segment === "string" && path.at(-1) !== ANY,
    reference: referenceTo(stop.node, step.next) as { $ref: string },
    former: (...rest) => schemasAt(step.old, interpreter.follow(interpreter.invert(operations), [...path, ...rest])),
    place: (question) => finished(way.slice(0, last + 1).reduceRight(outwards, [ask(question)])[0] as Draft),
  };
}

/** The path that names all the values that have the child's schema, and no others. */
function generalized(parent: Stop | undefined, { segment, node }: Stop): Path | undefined {
  if (parent === undefined || segment === undefined) return [];
  const parts = conjuncts([parent.node]);
  if (typeof segment === "number") {
    const length = longestPrefix(parts);
    return length === 0 ? [ANY] : segment < length ? [String(segment)] : undefined;
  }
  if (parts.some(({ properties }) => properties?.get(segment) === node)) return segment === ANY ? undefined : [segment];
  const isMap = parts.every(({ properties, patternProperties }) => !properties?.size && !patternProperties);
  return isMap && node.types !== 0 ? [ANY] : undefined;
}
