import { withRefinements } from "../../compat/models/refinements.js";
import type { Fails } from "../../compat/upgrade/proof.js";
import { proveStep } from "../../compat/upgrade/prove.js";
import { Step } from "../../compat/upgrade/step.js";
import { isAtOrBelow } from "../../json/pointer.js";
import type { ContractForm } from "../../runtime/contract-form.js";
import { spotAlong } from "../space/spots.js";
import { areOneSchema, type StepOptions } from "./breaks.js";
import type { Reader } from "./reader.js";
import type { FailureKind, StepSummary } from "./result.js";
import type { Trial } from "./trial.js";

const CAUSES: Record<Fails["cause"], { kind: FailureKind; fix: string }> = {
  misfit: {
    kind: "valid",
    fix: "Convert the value, widen the later schema, or add a `refuse` operation with a reason.",
  },
  refusal: { kind: "refusals", fix: "Carry the artifact over, or give the operation a `reason`." },
  collapse: { kind: "lossless", fix: "Keep the difference, or give the operation that loses it a `reason`." },
  unit: { kind: "conversion", fix: "Add a `scale` operation with the factor between the two units." },
};

/** The libraries whose models can be searched for what their export leaves out. */
const READABLE_VENDORS = ["zod", "valibot", "arktype"];

/** Tries to prove a version's own step. What is not proved is left to tests, unless there is a failure to show. */
export function proveOwnStep(trial: Trial, { writers = "declared", budget }: StepOptions): StepSummary {
  const { reader } = trial;
  const { version, node, target } = reader;
  const { form, name: to } = target;
  const tested = (reason: string): StepSummary => ({ to, assurance: "tested", reason });
  if (version.givenUpgrade) return tested("its upgrader is a function");
  if (!version.step && version.model === form.model && areOneSchema(version, form))
    return { to, assurance: "identical" };

  const step = new Step(node, target.node, { ...form.options, writers, ...(budget !== undefined && { budget }) });
  const proof = proveStep(step, version.step?.operations ?? []);
  if (proof.verdict === "unknown")
    return tested(proof.provedExcept ? proof.reason : `the proof is undecided: ${proof.reason}`);
  if (proof.verdict === "proved") {
    const isWhole = ![version, form].some(hasRefinements);
    return isWhole ? { to, assurance: "proved" } : tested("the proof does not see a model's refinements");
  }
  // With no operation to blame, tests tell more about the fault.
  if (!version.step || isExcused(reader, proof)) return tested(`the schemas alone do not prove it: ${proof.message}`);
  const { cause, witness, other, result, path, operation, message } = proof;
  trial.keep({
    ...CAUSES[cause],
    version: version.name,
    upgrader: version.name,
    artifact: witness,
    ...(other !== undefined && { other }),
    ...(result !== undefined && { result }),
    ...(operation && { operation }),
    path: spotAlong(cause === "misfit" ? target.space : reader.space, path).path,
    message: `The operations of ${version.name} fail their proof. ${message}`,
  });
  return { to, assurance: "disproved" };
}

/** The prover knows nothing of a model's refinements, of the layout's labels or of what the version declares. */
function isExcused(reader: Reader, { cause, witness, other, path }: Fails): boolean {
  const { version, space, labelPaths } = reader;
  if ([witness, other].some((artifact) => artifact !== undefined && !reader.parsed(artifact))) return true;
  if (labelPaths.includes(path)) return true;
  if (cause === "refusal") return version.refuses !== undefined;
  // A model may take what its export does not, as where it coerces.
  if (cause === "misfit") return hasRefinements(reader.target.form) && reader.step(witness).ok;
  const declared = Object.keys(cause === "collapse" ? version.loses : version.converts);
  return declared.some((outer) => isAtOrBelow(path, outer) || isAtOrBelow(spotAlong(space, path).path, outer));
}

function hasRefinements({ model }: ContractForm): boolean {
  if (model === undefined) return false;
  if (!READABLE_VENDORS.includes(model["~standard"].vendor)) return true;
  return JSON.stringify(withRefinements(model, "model")).includes('"x-refinements"');
}
