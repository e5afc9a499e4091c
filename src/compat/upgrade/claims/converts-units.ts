import { compareNumbers, isNumeric } from "../../../json/decimal.js";
import { jsonEqual } from "../../../json/equal.js";
import { childAt, formatPointer, type Segment, valueAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { difference, Interpreter } from "../../../operations/interpreter.js";
import { scaled } from "../../../operations/kinds/scale.js";
import { allOperations } from "../../../operations/operation.js";
import { overlap, type Path, startsWith } from "../../../operations/path.js";
import { reachableNodes, type SchemaNode } from "../../../schema/node.js";
import type { Solution } from "../../../solver/solver.js";
import { View } from "../../../view/view.js";
import { spreadOf } from "../follow.js";
import { placesOf } from "../places.js";
import { type Bounds, isExact, mapBounds, widest } from "../preimage/bounds.js";
import { isRefusing, passing } from "../preimage/effect.js";
import { ANYTHING, and, not } from "../preimage/logic.js";
import { Undecided } from "../preimage/workshop.js";
import { type Objection, unknown } from "../proof.js";
import { declaredUnit, factorBetween } from "../units.js";
import type { Upgrade } from "../upgrade.js";
import { waysToUnits } from "./quantities.js";

const MOST_SAMPLES = 2000;

/**
 * Each number with an `x-unit` in both versions is multiplied by the factor between the two. Operations treat all the
 * numbers at one place alike, so one document settles each way to a place and through the cases that bear on it.
 */
export function convertsUnits(upgrade: Upgrade): Objection {
  const { step, effect, carried, fitting, solver } = upgrade;
  const [before, after] = [unitsIn(step.old), unitsIn(step.next)];
  const isAlike = new Set([...before, ...after]).size === 1;
  if (before.size === 0 || after.size === 0) return undefined;
  if (isAlike && allOperations(upgrade.operations).every(({ op }) => op !== "scale")) return undefined;

  const firstUses = placesOf(upgrade.operations);
  const old = waysToUnits(
    step.old,
    firstUses.flatMap(({ origins }) => origins),
  );
  const next = waysToUnits(
    step.next,
    firstUses.flatMap(({ ends }) => ends),
  );
  if (old === undefined || next === undefined) return unknown('too many places have an "x-unit" to follow each');
  const arrivals = next.map((way) => ({ ...way, bounds: effect.preimage(way.demand) }));
  const surelyCarried = and(...effect.hazards.filter(isRefusing).map((each) => passing(each).must));
  // Only a valid result is in a branch that tells its unit.
  const fits = widest(fitting);
  const search = (given: SchemaNode): Solution => {
    const solution = solver.solve([step.old, and(surelyCarried, fits, given)]);
    return solution.status === "empty" && surelyCarried !== ANYTHING
      ? solver.solve([step.old, and(carried, fits, given)])
      : solution;
  };
  const spread = spreadOf(upgrade.operations);
  const trials = [
    ...old.map(({ path, demand }) => {
      const rivals = arrivals.filter((way) =>
        spread([path]).some((end) => end.length === way.path.length && overlap(end, way.path)),
      );
      const units = new Set(rivals.map(({ unit }) => unit)).size > 1 ? rivals.map((way) => way.bounds) : [];
      const toUnits = units.map((each) => [each, mapBounds(each, not)]);
      return { path, demand, forks: [...forksAt(path, "origins", upgrade), ...toUnits] };
    }),
    ...arrivals.map(({ path, bounds }) => ({ path, demand: bounds.may, forks: forksAt(path, "ends", upgrade) })),
  ];
  let doubt: Objection;
  for (const { path, demand, forks } of trials) {
    if (!forks.flat().every(isExact))
      doubt ??= unknown(`no schema states just which numbers at ${formatPointer(path) || "the root"} go which way`);
    for (const solution of samples(demand, forks, search)) {
      const objection = solution.status === "found" ? objectionTo(solution.value, upgrade) : undefined;
      if (objection?.verdict === "fails") return objection;
      doubt ??= solution.status === "unknown" ? unknown(solution.reason) : objection;
    }
  }
  return doubt;
}

/** The documents in which all the values at some place go one way, and those in which all go the other. */
type Fork = readonly Bounds[];

/** For each `case` and `map` that may decide what becomes of a number at the path. */
function forksAt(path: Path, side: "origins" | "ends", { places, effect }: Upgrade): Fork[] {
  // A later use of a definition is known by the field's name.
  const isMet = (each: Path): boolean => overlap(each, path) || each.at(-1) === path.at(-1);
  const acting = places.filter((place) => !("operations" in place.operation) && place[side].some(isMet));
  const deciding = new Set(acting.flatMap(({ operation, cases }) => [operation, ...cases]));
  return effect.hazards
    .filter(({ kind, operation }) => kind === "case" && deciding.has(operation))
    .map(({ safe }) => safe);
}

/** A document that meets the demand for each way through the forks, and for each side of each fork alone. */
function* samples(demand: SchemaNode, forks: readonly Fork[], search: (given: SchemaNode) => Solution) {
  for (const { must } of forks.flat()) yield search(and(demand, not(must)));
  const queue: [SchemaNode, number][] = [[demand, 0]];
  for (const [given, depth] of queue) {
    if (queue.length > MOST_SAMPLES) throw new Undecided('too many cases bear on one number with an "x-unit"');
    const solution = search(given);
    yield solution;
    if (solution.status === "unknown") return;
    const [one, other] = forks[depth]?.map(({ must }) => must) ?? [];
    if (solution.status === "found" && one && other) {
      queue.push([and(given, one), depth + 1], [and(given, other, not(one)), depth + 1]);
    }
  }
}

function unitsIn(root: SchemaNode): Set<string> {
  return new Set(
    [...reachableNodes(root)].flatMap((node) =>
      node.source?.["x-unit"] === undefined ? [] : (declaredUnit([node]) as string),
    ),
  );
}

function objectionTo(witness: JsonValue, upgrade: Upgrade): Objection {
  const { step } = upgrade;
  const run = upgrade.run(witness);
  if (!("result" in run) || !upgrade.solver.accepts(step.next, run.result)) {
    return unknown('a document with an "x-unit" got no valid result, so its conversion was not seen');
  }
  const { result } = run;
  const arrivals = new Map(
    [...quantities(step.next, result, upgrade)].map(({ place, unit }) => [formatPointer(place), unit]),
  );
  let doubt: Objection;
  for (const { place, unit, value } of quantities(step.old, witness, upgrade)) {
    if (Number(value) === 0) continue;
    // The number has gone to where the result changes with it.
    const doubled = typeof value === "number" ? value * 2 : String(Number(value) * 2);
    const varied = resultAlike(replaced(witness, place, doubled), witness, upgrade);
    if (varied === undefined) doubt ??= unknown(`the number at ${formatPointer(place)} could not be followed`);
    if (varied === undefined || jsonEqual(varied, result)) continue;
    const arrival = difference(result, varied);
    const [path, newUnit] = [formatPointer(place), arrivals.get(formatPointer(arrival))];
    if (newUnit === undefined) continue;
    const factor = factorBetween(unit, newUnit);
    if (factor === undefined) {
      doubt ??= unknown(`no factor is known from "${unit}" to "${newUnit}", at ${path}`);
      continue;
    }
    const [expected, actual] = [scaled(Number(value), factor.by, factor.per ?? 1), Number(valueAt(result, arrival))];
    if (isNumeric(expected) && compareNumbers(expected, actual) === 0) continue;
    const operation = upgrade.places.findLast(
      (each) => each.operation.op === "scale" && startsWith(arrival, each.after),
    )?.operation;
    const message = `${value} ${unit} at ${path || "the root"} becomes ${actual} ${newUnit}. It needs a "scale" with ${JSON.stringify(factor)}.`;
    return { verdict: "fails", cause: "unit", witness, result, path, ...(operation && { operation }), message };
  }
  return doubt;
}

/** The result of a document where each condition comes out as it does for a `model` that differs in one number. */
function resultAlike(
  document: JsonValue,
  model: JsonValue,
  { operations, solver, step }: Upgrade,
): JsonValue | undefined {
  const [interpreter, outcomes] = [new Interpreter(), [] as boolean[]];
  interpreter.upgrader(operations, (condition) => (value) => {
    const holds = solver.accepts(step.nodeOf(condition), value as JsonValue);
    outcomes.push(holds);
    return holds;
  })(model);
  try {
    return interpreter.upgrader(operations, () => () => outcomes.shift() === true)(document) as JsonValue;
  } catch {
    return undefined;
  }
}

/** The numbers in a document that have a unit, or whose list or map has one. They may be spelt as strings. */
function* quantities(root: SchemaNode, document: JsonValue, { solver }: Upgrade) {
  const queue: [View, JsonValue, Segment[], (string | undefined)?][] = [[new View([root]), document, []]];
  for (const [outer, value, place, inherited] of queue) {
    const view = outer.around(value, (node, each) => solver.accepts(node, each));
    const unit = declaredUnit(view.nodes) ?? inherited;
    if (typeof value === "object") {
      for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value ?? {})) {
        const below = view.child(key);
        const isEntry = typeof key === "number" || (!view.names.has(key) && below.nodes.length > 0);
        queue.push([below, child, [...place, key], isEntry ? unit : undefined]);
      }
    } else if (unit !== undefined && typeof value !== "boolean" && Number.isFinite(Number(value))) {
      yield { place, unit, value };
    }
  }
}

function replaced(document: JsonValue, [key, ...rest]: readonly Segment[], value: JsonValue): JsonValue {
  if (key === undefined) return value;
  const child = replaced(childAt(document, key) as JsonValue, rest, value);
  return Array.isArray(document) ? document.with(key as number, child) : { ...(document as object), [key]: child };
}
