import { jsonEqual } from "../../../json/equal.js";
import { formatPointer } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { difference } from "../../../operations/interpreter.js";
import type { SchemaNode } from "../../../schema/node.js";
import type { Solution } from "../../../solver/solver.js";
import type { Bounds } from "../preimage/bounds.js";
import { type Hazard, isMerge } from "../preimage/effect.js";
import { ANYTHING, among, and, NOTHING, not, or } from "../preimage/logic.js";
import { type Fails, nameOf, type Objection, unknown } from "../proof.js";
import type { Upgrade } from "../upgrade.js";
import { excuseFor } from "./defaults.js";

/** No two old documents get one result, but through an operation that gives a reason. */
export function losesNothing(upgrade: Upgrade): Objection {
  const merges = upgrade.effect.hazards.filter((merge) => isMerge(merge) && !isDeclared(merge));
  const likeliest = and(...merges.map(({ safe }) => safe.at(-1)?.must ?? NOTHING));
  if (merges.length > 1 && upgrade.counterexample(upgrade.carried, likeliest).status === "empty") return undefined;
  const suspects = new Map(merges.map((merge) => [merge, suspectsOf(merge, upgrade)]));
  const excused = upgrade.effect.hazards.filter(
    (merge) => isMerge(merge) && (isDeclared(merge) || (merge.operation.op === "add" && !suspects.get(merge))),
  );
  let doubt: Objection;
  for (const [merge, documents] of suspects) {
    const objection = documents && objectionTo(merge, documents, excused, upgrade);
    if (objection?.verdict === "fails") return objection;
    doubt ??= objection;
  }
  return doubt;
}

const isDeclared = ({ operation }: Hazard): boolean => operation.reason !== undefined;

/** Documents that the merge may give the result of another. `undefined` where it is proved to be harmless. */
function suspectsOf({ kind, operation, safe }: Hazard, upgrade: Upgrade): JsonValue[] | undefined {
  const excuse = operation.op === "add" ? excuseFor(operation, upgrade) : undefined;
  // An undeclared key that holds just what would have been put there counts as absent.
  const search = (claim: SchemaNode, given = ANYTHING): Solution =>
    kind === "filling"
      ? upgrade.declaredCounterexample(and(upgrade.carried, given), claim)
      : upgrade.counterexample(upgrade.carried, claim);
  const harmless = excuse && or((safe[0] as Bounds).must, excuse.implied);
  if (harmless && search(harmless, excuse.explicit).status === "empty") return undefined;
  const suspects: JsonValue[] = [];
  for (const { must } of safe.toReversed()) {
    const solution = search(must);
    if (solution.status === "empty") return undefined;
    if (solution.status === "found") suspects.push(solution.value);
  }
  if (!harmless) return suspects;
  const solution = search(harmless, and(excuse.explicit, excuse.unmistakable));
  return solution.status === "found" ? [solution.value] : [];
}

function objectionTo(
  { operation }: Hazard,
  suspects: readonly JsonValue[],
  excused: readonly Hazard[],
  upgrade: Upgrade,
): Objection {
  for (const witness of suspects) {
    const pair = twinOf(witness, excused, upgrade);
    if (pair === undefined) continue;
    const path = formatPointer(difference(witness, pair.other));
    const message = `Two documents that differ at ${path || "the root"} get one result. If ${nameOf(operation)} may lose that, give it a "reason".`;
    return { verdict: "fails", cause: "collapse", witness, ...pair, path, operation, message };
  }
  return unknown(`${nameOf(operation)} may give two documents one result, and has no "reason"`, operation);
}

/** Another old document with the same result, which differs from this one in nothing that may be lost. */
function twinOf(
  document: JsonValue,
  excused: readonly Hazard[],
  upgrade: Upgrade,
): Required<Pick<Fails, "other" | "result">> | undefined {
  const { effect, solver, step, carried } = upgrade;
  const run = upgrade.run(document);
  if (!("result" in run)) return undefined;
  const { result } = run;
  // Two documents that both meet one `safe` schema of a merge are not merged by it.
  const apart = excused.map(({ safe }) => safe.findLast(({ must }) => solver.accepts(must, document))?.must ?? NOTHING);
  const others = and(carried, effect.preimage(among([result])).may, not(among([document])), ...apart);
  const solution = solver.solve([step.old, others]);
  if (solution.status !== "found") return undefined;
  const again = upgrade.run(solution.value);
  return "result" in again && jsonEqual(again.result, result) ? { other: solution.value, result } : undefined;
}
