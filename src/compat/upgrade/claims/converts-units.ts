import { compareNumbers, isNumeric } from "../../../json/decimal.js";
import { jsonEqual } from "../../../json/equal.js";
import { childAt, formatPointer, type Segment, valueAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { difference, Interpreter } from "../../../operations/interpreter.js";
import { scaled } from "../../../operations/kinds/scale.js";
import { allOperations } from "../../../operations/operation.js";
import { startsWith } from "../../../operations/path.js";
import { reachableNodes, type SchemaNode } from "../../../schema/node.js";
import { View } from "../../../view/view.js";
import { isRefusing, passing } from "../preimage/effect.js";
import { ANYTHING, and, not } from "../preimage/logic.js";
import { type Objection, unknown } from "../proof.js";
import { declaredUnit, factorBetween } from "../units.js";
import type { Upgrade } from "../upgrade.js";
import { quantityDemands } from "./quantities.js";

/**
 * Each number with an `x-unit` in both versions is multiplied by the factor between the two. Operations treat all the
 * numbers at one place alike, so one document settles each way to a place, within and without each `case`.
 */
export function convertsUnits(upgrade: Upgrade): Objection {
  const { step, effect, carried, solver } = upgrade;
  const [before, after] = [unitsIn(step.old), unitsIn(step.next)];
  const isAlike = new Set([...before, ...after]).size === 1;
  if (before.size === 0 || after.size === 0) return undefined;
  if (isAlike && allOperations(upgrade.operations).every(({ op }) => op !== "scale")) return undefined;

  const [old, next] = [quantityDemands(step.old), quantityDemands(step.next)];
  if (old === undefined || next === undefined) return unknown('too many places have an "x-unit" to follow each');
  const surelyCarried = and(...effect.hazards.filter(isRefusing).map((each) => passing(each).must));
  const cases = effect.hazards.flatMap(({ kind, safe }) => (kind === "case" ? safe.map(({ must }) => not(must)) : []));
  let doubt: Objection;
  for (const demand of [...old, ...next.map((each) => effect.preimage(each).may)]) {
    for (const side of [ANYTHING, ...cases]) {
      let solution = solver.solve([step.old, and(surelyCarried, demand, side)]);
      if (solution.status === "empty") solution = solver.solve([step.old, and(carried, demand, side)]);
      const objection = solution.status === "found" ? objectionTo(solution.value, upgrade) : undefined;
      if (objection?.verdict === "fails") return objection;
      doubt ??= solution.status === "unknown" ? unknown(solution.reason) : objection;
    }
  }
  return doubt;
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
  if (!("result" in run)) return unknown('a document with an "x-unit" was refused, so its conversion was not seen');
  const { result } = run;
  const arrivals = new Map(
    [...quantities(step.next, result, upgrade)].map(({ place, unit }) => [formatPointer(place), unit]),
  );
  let doubt: Objection;
  for (const { place, unit, value } of quantities(step.old, witness, upgrade)) {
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

/** The numbers in a document that have a unit, but for zero. They may be spelt as strings. */
function* quantities(root: SchemaNode, document: JsonValue, { solver }: Upgrade) {
  const queue: [View, JsonValue, Segment[]][] = [[new View([root]), document, []]];
  for (const [outer, value, place] of queue) {
    const view = outer.around(value, (node, each) => solver.accepts(node, each));
    const unit = declaredUnit(view.nodes);
    if (typeof value === "object") {
      for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value ?? {})) {
        queue.push([view.child(key), child, [...place, key]]);
      }
    } else if (unit !== undefined && typeof value !== "boolean" && Number.isFinite(Number(value) || Number.NaN)) {
      yield { place, unit, value };
    }
  }
}

function replaced(document: JsonValue, [key, ...rest]: readonly Segment[], value: JsonValue): JsonValue {
  if (key === undefined) return value;
  const child = replaced(childAt(document, key) as JsonValue, rest, value);
  return Array.isArray(document) ? document.with(key as number, child) : { ...(document as object), [key]: child };
}
