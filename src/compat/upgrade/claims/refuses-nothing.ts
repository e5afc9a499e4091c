import type { SchemaNode } from "../../../schema/node.js";
import { type Hazard, isRefusing, mayPass, passing } from "../preimage/effect.js";
import { ANYTHING, and, when } from "../preimage/logic.js";
import { nameOf, type Objection, unknown } from "../proof.js";
import type { Upgrade } from "../upgrade.js";

const isDeclared = ({ operation }: Hazard): boolean => operation.reason !== undefined;

/** An operation with no reason refuses only documents with a property that the old schema does not declare. */
export function refusesNothing(upgrade: Upgrade): Objection {
  const refusals = upgrade.effect.hazards.filter(isRefusing);
  // A refusal says nothing of a document that an earlier one has refused.
  let claims: SchemaNode[] = [];
  for (const refusal of refusals.toReversed()) {
    if (isDeclared(refusal)) claims = [when(mayPass([refusal]), and(...claims))];
    else claims.push(passing(refusal).must);
  }
  const solution = upgrade.declaredCounterexample(ANYTHING, and(...claims));
  if (solution.status !== "found") return solution.status === "empty" ? undefined : unknown(solution.reason);
  const witness = solution.value;
  const { operation } = refusals.find(
    (refusal) => !isDeclared(refusal) && !upgrade.solver.accepts(passing(refusal).must, witness),
  ) as Hazard;
  const run = upgrade.run(witness);
  if (!("refusal" in run)) return unknown(`${nameOf(operation)} may refuse a document, and has no "reason"`, operation);
  const { path, message } = run.refusal;
  const fact = `${nameOf(operation)} refuses ${path || "a valid document"}, and has no "reason". ${message}`;
  return { verdict: "fails", cause: "refusal", witness, path, operation, message: fact };
}
