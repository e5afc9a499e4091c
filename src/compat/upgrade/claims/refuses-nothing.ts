import type { SchemaNode } from "../../../schema/node.js";
import { type Inquiry, mayPass } from "../inquiry.js";
import type { Guard } from "../preimage/effect.js";
import { ANYTHING, and, when } from "../preimage/logic.js";
import { nameOf, type Objection, unknown } from "../proof.js";

const isDeclared = ({ operation }: Guard): boolean => operation.reason !== undefined;

/** An operation with no reason refuses only documents with a property that the old schema does not declare. */
export function refusesNothing(inquiry: Inquiry): Objection {
  const { guards } = inquiry.effect;
  // A guard says nothing of a document that an earlier one has refused.
  let claims: SchemaNode[] = [];
  for (const guard of guards.toReversed()) {
    if (isDeclared(guard)) claims = [when(mayPass(guard), and(...claims))];
    else claims.push(guard.passing.must);
  }
  const solution = inquiry.declaredCounterexample(ANYTHING, and(...claims));
  if (solution.status !== "found") return solution.status === "empty" ? undefined : unknown(solution.reason);
  const witness = solution.value;
  const { operation } = guards.find(
    (guard) => !isDeclared(guard) && !inquiry.solver.accepts(guard.passing.must, witness),
  ) as Guard;
  const run = inquiry.run(witness);
  if (!("refusal" in run)) return unknown(`${nameOf(operation)} may refuse a document, and has no "reason"`, operation);
  const { path, message } = run.refusal;
  const fact = `${nameOf(operation)} refuses ${path || "a valid document"}, and has no "reason". ${message}`;
  return { verdict: "fails", cause: "refusal", witness, path, operation, message: fact };
}
