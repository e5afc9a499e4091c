import { formatPointer } from "../../../json/pointer.js";
import type { Operation } from "../../../operations/operation.js";
import { type Path, startsWith } from "../../../operations/path.js";
import { missingName, type Stop } from "../misfit.js";
import type { Place } from "../places.js";
import { isExact } from "../preimage/bounds.js";
import { nameOf, type Objection, unknown } from "../proof.js";
import type { Upgrade } from "../upgrade.js";

/** The new schema accepts the result of every old document that is not refused. */
export function fits(upgrade: Upgrade): Objection {
  const { step, fitting, carried, operations, solver } = upgrade;
  // A last refusal of all that the new schema rejects settles it, even where no schema states the preimage.
  const last = operations.at(-1);
  const sieve = last?.op === "refuse" && last.path === "" ? last.unless : undefined;
  if (!isExact(fitting) && sieve !== undefined && solver.solve([step.nodeOf(sieve)], [step.next]).status === "empty")
    return undefined;
  for (const claim of isExact(fitting) ? [fitting.must] : [fitting.must, fitting.may]) {
    const solution = upgrade.counterexample(carried, claim);
    if (solution.status === "empty" && claim === fitting.must) return undefined;
    if (solution.status === "unknown") return unknown(solution.reason);
    if (solution.status !== "found") continue;
    const witness = solution.value;
    const misfit = upgrade.misfitOf(witness);
    if (misfit === undefined) continue;
    const { result, way } = misfit;
    const missing = missingName(way.at(-1) as Stop);
    const place = [...way.map(({ segment }) => segment), missing].filter((each) => each !== undefined).map(String);
    const [path, operation] = [formatPointer(place), lastAt(upgrade.places, place)];
    const blame = operation ? `after ${nameOf(operation)}` : "and no operation works on it";
    const message = `The new schema ${missing === undefined ? "rejects" : "requires"} ${path || "the result"}, ${blame}.`;
    return { verdict: "fails", cause: "misfit", witness, result, path, ...(operation && { operation }), message };
  }
  return unknown("no document was found whose result is rejected, but no schema states just which results fit");
}

/** The last operation that works on a place of the result, or else on a value that holds it. */
function lastAt(places: readonly Place[], place: Path): Operation | undefined {
  const acting = places.filter(
    ({ operation, after }) =>
      !["case", "recurse", "refuse", "reserve"].includes(operation.op) && startsWith(place, after),
  );
  return (acting.findLast(({ after }) => after.length === place.length) ?? acting.at(-1))?.operation;
}
