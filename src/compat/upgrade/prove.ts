import { formatPointer } from "../../json/pointer.js";
import { checkOperations } from "../../operations/check.js";
import type { Operation } from "../../operations/operation.js";
import { hasUnreadConstraints, mayWiden } from "../semantic/unread.js";
import { convertsUnits } from "./claims/converts-units.js";
import { fits } from "./claims/fits.js";
import { losesNothing } from "./claims/loses-nothing.js";
import { refusesNothing } from "./claims/refuses-nothing.js";
import { strandsNothing } from "./claims/strands-nothing.js";
import { placesOf } from "./places.js";
import { isUndecided } from "./preimage/workshop.js";
import { type Objection, type UpgradeProof, unknown } from "./proof.js";
import { type Step, stepOf, type UpgradeOptions } from "./step.js";
import { Upgrade } from "./upgrade.js";

/**
 * Whether the operations carry every valid old document to one that the new schema accepts, and lose, refuse or leave
 * in its old unit nothing but what they declare. `proved` is a proof, and `fails` comes with a document that was run.
 * Throws a `SchemaError` for a schema that cannot be read, and an `InputError` for malformed operations.
 */
export function proveUpgrade(
  oldSchema: unknown,
  operations: readonly Operation[],
  newSchema: unknown,
  options: UpgradeOptions = {},
): UpgradeProof {
  checkOperations("the upgrader", operations);
  return proveStep(stepOf(oldSchema, newSchema, options), operations);
}

/** As `proveUpgrade`, for compiled schemas and checked operations. */
export function proveStep(step: Step, operations: readonly Operation[]): UpgradeProof {
  try {
    return conclude(new Upgrade(step, operations));
  } catch (error) {
    if (isUndecided(error)) return unknown(error.message);
    throw error;
  }
}

function conclude(upgrade: Upgrade): UpgradeProof {
  let doubt: Objection;
  for (const claim of [refusesNothing, fits, losesNothing, convertsUnits, strandsNothing]) {
    const objection = claim(upgrade);
    if (objection?.verdict === "fails") return objection;
    doubt ??= objection;
  }
  if (doubt) return doubt;

  const { step } = upgrade;
  // Such a constraint may be about any part of its value, so even one that the old schema has too may now fail.
  if (hasUnreadConstraints([step.next])) {
    return unknown("the new schema has a refinement or a rule of another validator, which the solver cannot read");
  }
  if (hasUnreadConstraints([step.old], mayWiden)) {
    return unknown(
      "the old model has a transform, a coercion or a fallback, which may let in more than its export shows",
    );
  }
  const provedExcept = placesOf(upgrade.operations)
    .filter(({ operation }) => operation.op === "call")
    .map(({ before }) => formatPointer(before));
  if (provedExcept.length > 0) {
    const places = provedExcept.map((path) => path || "the root").join(", ");
    return { ...unknown(`all is proved but the function at ${places}`), provedExcept };
  }
  const assumptions = [...new Map(upgrade.assumptions.map((each) => [JSON.stringify(each), each])).values()];
  return assumptions.length > 0 ? { verdict: "proved", assumptions } : { verdict: "proved" };
}
