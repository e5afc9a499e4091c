import { jsonEqual } from "../../../json/equal.js";
import { formatPointer } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { difference } from "../../../operations/interpreter.js";
import type { Solution } from "../../../solver/solver.js";
import type { Inquiry } from "../inquiry.js";
import { impliedValues, placeOf, schemasAt } from "../places.js";
import type { Bounds } from "../preimage/bounds.js";
import type { Merge } from "../preimage/effect.js";
import { among, and, NOTHING, not } from "../preimage/logic.js";
import { type Fails, nameOf, type Objection, unknown } from "../proof.js";

/** No two old documents get one result, but through an operation that gives a reason. */
export function losesNothing(inquiry: Inquiry): Objection {
  const merges = inquiry.effect.merges.filter((merge) => !isExcused(merge, inquiry));
  const likeliest = and(...merges.map(({ safe }) => safe.at(-1)?.must ?? NOTHING));
  if (merges.length > 1 && inquiry.counterexample(inquiry.carried, likeliest).status === "empty") return undefined;
  let doubt: Objection;
  for (const merge of merges) {
    const objection = objectionTo(merge, inquiry);
    if (objection?.verdict === "fails") return objection;
    doubt ??= objection;
  }
  return doubt;
}

/** To fill in what absence meant all along loses nothing. */
function isExcused({ operation }: Merge, { operations, step }: Inquiry): boolean {
  if (operation.reason !== undefined) return true;
  if (operation.op !== "add") return false;
  const { before, after } = placeOf(operations, operation);
  const implied = impliedValues(schemasAt(step.old, before), schemasAt(step.next, after));
  return implied.length > 0 && implied.every((value) => jsonEqual(value as JsonValue, operation.value));
}

function objectionTo({ operation, safe, isFilling }: Merge, inquiry: Inquiry): Objection {
  // An undeclared key that holds just what would have been put there counts as absent.
  const search = ({ must }: Bounds): Solution =>
    isFilling ? inquiry.declaredCounterexample(inquiry.carried, must) : inquiry.counterexample(inquiry.carried, must);
  const suspects: JsonValue[] = [];
  for (const bounds of safe.toReversed()) {
    const solution = search(bounds);
    if (solution.status === "empty") return undefined;
    if (solution.status === "found") suspects.push(solution.value);
  }
  for (const witness of suspects) {
    const pair = twinOf(witness, inquiry);
    if (pair === undefined) continue;
    const path = formatPointer(difference(witness, pair.other));
    const message = `Two documents that differ at ${path || "the root"} get one result. If ${nameOf(operation)} may lose that, give it a "reason".`;
    return { verdict: "fails", cause: "collapse", witness, ...pair, path, operation, message };
  }
  return unknown(`${nameOf(operation)} may give two documents one result, and has no "reason"`, operation);
}

/** Another old document with the same result, which differs from this one in nothing that may be lost. */
function twinOf(document: JsonValue, inquiry: Inquiry): Required<Pick<Fails, "other" | "result">> | undefined {
  const { effect, solver, step, carried } = inquiry;
  const run = inquiry.run(document);
  if (!("result" in run)) return undefined;
  const { result } = run;
  // Two documents that both meet one `safe` schema of a merge are not merged by it.
  const excused = effect.merges.filter((merge) => isExcused(merge, inquiry));
  const apart = excused.map(({ safe }) => safe.findLast(({ must }) => solver.accepts(must, document))?.must ?? NOTHING);
  const others = and(carried, effect.preimage(among([result])).may, not(among([document])), ...apart);
  const solution = solver.solve([step.old, others]);
  if (solution.status !== "found") return undefined;
  const again = inquiry.run(solution.value);
  return "result" in again && jsonEqual(again.result, result) ? { other: solution.value, result } : undefined;
}
