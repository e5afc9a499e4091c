import { jsonEqual } from "../../../json/equal.js";
import { formatPointer } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { difference } from "../../../operations/interpreter.js";
import type { Solution } from "../../../solver/solver.js";
import { impliedValues, schemasAt } from "../places.js";
import type { Bounds } from "../preimage/bounds.js";
import { type Hazard, isMerge } from "../preimage/effect.js";
import { among, and, NOTHING, not } from "../preimage/logic.js";
import { type Fails, nameOf, type Objection, unknown } from "../proof.js";
import type { Upgrade } from "../upgrade.js";

/** No two old documents get one result, but through an operation that gives a reason. */
export function losesNothing(upgrade: Upgrade): Objection {
  const merges = upgrade.effect.hazards.filter((merge) => isMerge(merge) && !isExcused(merge, upgrade));
  const likeliest = and(...merges.map(({ safe }) => safe.at(-1)?.must ?? NOTHING));
  if (merges.length > 1 && upgrade.counterexample(upgrade.carried, likeliest).status === "empty") return undefined;
  let doubt: Objection;
  for (const merge of merges) {
    const objection = objectionTo(merge, upgrade);
    if (objection?.verdict === "fails") return objection;
    doubt ??= objection;
  }
  return doubt;
}

/** To fill in what absence meant all along loses nothing. */
function isExcused({ operation }: Hazard, upgrade: Upgrade): boolean {
  if (operation.reason !== undefined) return true;
  if (operation.op !== "add") return false;
  const { step, places } = upgrade;
  return places.every(({ operation: each, before, after }) => {
    if (each !== operation) return true;
    const implied = impliedValues(schemasAt(step.old, before), schemasAt(step.next, after));
    return implied.length > 0 && implied.every((value) => jsonEqual(value as JsonValue, operation.value));
  });
}

function objectionTo({ kind, operation, safe }: Hazard, upgrade: Upgrade): Objection {
  // An undeclared key that holds just what would have been put there counts as absent.
  const search = ({ must }: Bounds): Solution =>
    kind === "filling"
      ? upgrade.declaredCounterexample(upgrade.carried, must)
      : upgrade.counterexample(upgrade.carried, must);
  const suspects: JsonValue[] = [];
  for (const bounds of safe.toReversed()) {
    const solution = search(bounds);
    if (solution.status === "empty") return undefined;
    if (solution.status === "found") suspects.push(solution.value);
  }
  for (const witness of suspects) {
    const pair = twinOf(witness, upgrade);
    if (pair === undefined) continue;
    const path = formatPointer(difference(witness, pair.other));
    const message = `Two documents that differ at ${path || "the root"} get one result. If ${nameOf(operation)} may lose that, give it a "reason".`;
    return { verdict: "fails", cause: "collapse", witness, ...pair, path, operation, message };
  }
  return unknown(`${nameOf(operation)} may give two documents one result, and has no "reason"`, operation);
}

/** Another old document with the same result, which differs from this one in nothing that may be lost. */
function twinOf(document: JsonValue, upgrade: Upgrade): Required<Pick<Fails, "other" | "result">> | undefined {
  const { effect, solver, step, carried } = upgrade;
  const run = upgrade.run(document);
  if (!("result" in run)) return undefined;
  const { result } = run;
  // Two documents that both meet one `safe` schema of a merge are not merged by it.
  const excused = effect.hazards.filter((merge) => isMerge(merge) && isExcused(merge, upgrade));
  const apart = excused.map(({ safe }) => safe.findLast(({ must }) => solver.accepts(must, document))?.must ?? NOTHING);
  const others = and(carried, effect.preimage(among([result])).may, not(among([document])), ...apart);
  const solution = solver.solve([step.old, others]);
  if (solution.status !== "found") return undefined;
  const again = upgrade.run(solution.value);
  return "result" in again && jsonEqual(again.result, result) ? { other: solution.value, result } : undefined;
}
