// A model fills in defaults and runs transforms. Operations get the payload as it was written, and so bypass both.
import type { Inference, Question } from "../../compat/upgrade/infer/inference.js";
import { schemasAt } from "../../compat/upgrade/places.js";
import type { Step } from "../../compat/upgrade/step.js";
import { jsonEqual } from "../../json/equal.js";
import { formatPointer } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { allOperations, type Operation } from "../../operations/operation.js";
import { ANY, type Path } from "../../operations/path.js";
import { interpreter } from "../../operations/standard-interpreter.js";
import { propertyNamesOf, reachableNodes, type SchemaNode } from "../../schema/node.js";
import { doubtAt } from "./settle.js";

type Reader = (nodes: Iterable<SchemaNode>) => JsonValue[];

const defaultsIn: Reader = (nodes) =>
  [...nodes].flatMap(({ source }) => (source?.default === undefined ? [] : [source.default as JsonValue]));

/** The entries of `x-refinements` that change a value, each a kind and a digest. */
const transformsIn: Reader = (nodes) =>
  [...nodes]
    .flatMap(({ source }) => (source?.["x-refinements"] ?? []) as string[])
    .filter((entry) => /^(?:transform|default|fallback|coercion) /.test(entry));

/** Adds the old model's defaults that the new one lacks, and a question for whatever else only the old one does. */
export function withOldOutput({ old, next }: Step, { operations, questions }: Inference): Inference {
  /** Whether a value of the old model is missed: the new one lacks it at the place that the operations lead to. */
  const isMissed = (valuesIn: Reader, path: Path, value: JsonValue, planned: readonly Operation[]): boolean => {
    const heir = interpreter.follow(planned, path);
    const met = operationsAt(planned, formatPointer(heir));
    if (met.some(({ op }) => op === "remove" || op === "refuse")) return false;
    // A map leaves alone a default that it does not list.
    const converts = (each: Operation): boolean =>
      each.op === "map"
        ? valuesIn !== defaultsIn || each.values.some(([from]) => jsonEqual(from, value))
        : each.op === "scale";
    return met.some(converts) || !valuesIn(schemasAt(next, heir)).some((other) => jsonEqual(value, other));
  };
  const unmatched = (valuesIn: Reader) =>
    placesWith(valuesIn, old, [], [], true).flatMap((found) => {
      const place = formatPointer(interpreter.follow(operations, found.path));
      // While a question about the place is open, any of its answers may come to hold.
      const answers = questions.filter(({ path }) => path === place).flatMap((question) => question.answers);
      const plans = answers.length > 0 ? answers.map((answer) => [...operations, ...answer.operations]) : [operations];
      const values = found.values.filter((value) => plans.some((plan) => isMissed(valuesIn, found.path, value, plan)));
      return values.length === 0 ? [] : { ...found, values, place };
    });
  const doubt = (path: string, message: string): Question =>
    doubtAt(path, message, "The new model reads old values rightly");

  const [fillings, doubts]: [Operation[], Question[]] = [[], []];
  for (const { path, place, values, isPlain } of unmatched(defaultsIn)) {
    if (path.length === 0 || path.at(-1) === ANY || operationsAt(operations, place).some(({ op }) => op === "add"))
      continue;
    if (isPlain) fillings.push({ op: "add", path: formatPointer(path), value: values[0] as JsonValue });
    else {
      const was = `Its default was ${JSON.stringify(values[0])}, within a union or a recursive model.`;
      doubts.push(doubt(place, `${was} Fill that in with an "add" in a "case" or a "recurse".`));
    }
  }
  for (const { place, values } of unmatched(transformsIn)) {
    const was = `The old model has a ${String(values[0]).split(" ")[0]} here that the new one lacks, and operations skip it.`;
    doubts.push(doubt(place, `${was} A function as "upgrade" gets what the old model makes of the payload.`));
  }
  return { operations: [...fillings, ...operations], questions: [...questions, ...doubts] };
}

/** Those that act on every value at a place. */
function operationsAt(operations: readonly Operation[], place: string): Operation[] {
  return allOperations(operations).filter((each) => "path" in each && each.path === place && !("unless" in each));
}

interface Place {
  path: Path;
  values: JsonValue[];
  /** Whether no union and no recursion lies on the way to it. */
  isPlain: boolean;
}

/** `above` are the objects and lists on the way to `path`. */
function placesWith(
  valuesIn: Reader,
  root: SchemaNode,
  path: Path,
  above: readonly SchemaNode[],
  isPlain: boolean,
): Place[] {
  const nodes = schemasAt(root, path);
  const containers = nodes.filter(
    ({ properties, items, additionalProperties }) => properties ?? items ?? additionalProperties,
  );
  if (valuesIn(reachableNodes(...nodes)).length === 0) return [];
  const own = { path, values: valuesIn(nodes), isPlain };
  if (containers.some((node) => above.includes(node))) return [own];
  const recurs = containers.some((node) => [...reachableNodes(node)].some(({ ref }) => ref === node));
  const isOneCase = isPlain && !recurs && containers.length <= 1;
  const keys = new Set([...propertyNamesOf(nodes), ANY]);
  return [
    own,
    ...[...keys].flatMap((key) => placesWith(valuesIn, root, [...path, key], [...above, ...containers], isOneCase)),
  ];
}
