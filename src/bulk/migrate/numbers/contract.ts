import { buildContract } from "../../../runtime/build.js";
import type { Contract } from "../../../runtime/contract.js";
import type { ContractForm } from "../../../runtime/contract-form.js";
import type { ContractVersion } from "../../../runtime/contract-version.js";
import type { ContractDefinition } from "../../../runtime/definition.js";
import type { Model } from "../../../runtime/model.js";
import { stepMaker } from "../../../runtime/operation-step.js";
import type { SchemaNode } from "../../../schema/node.js";
import { oncePer } from "../../../view/once.js";
import { asDoubles, keepingSpellings, respell } from "./functions.js";
import { SpeltInterpreter } from "./interpreter.js";
import { SpeltValidator } from "./validator.js";

/** The same contract, for payloads that hold `Spelt` numbers. It is slower, so only those take it. */
export const speltContract = oncePer((contract: Contract): Contract => {
  const { type, normalized, versions, layout, limits } = contract;
  const definition = {
    ...normalized.options,
    type,
    normalized: schemaOf(normalized),
    versions: Object.fromEntries(versions.map((version) => [version.name, versionOf(version, normalized)])),
    layout: { ...layout, type: layout.type.source, version: layout.version.source, payload: layout.payload.source },
    limits,
  };
  const engine = { ...normalized.engine, validatorOf: (node: SchemaNode) => new SpeltValidator(node) };
  return buildContract(definition as ContractDefinition, engine, stepMaker(new SpeltInterpreter()));
});

function versionOf(version: ContractVersion, normalized: ContractForm): object {
  const { options, next, step, givenUpgrade, downgrade, descent, loses, node } = version;
  const previous = descent?.at(-2);
  const givenDowngrade = downgrade === step?.downgrade ? undefined : downgrade;
  return {
    ...options,
    schema: schemaOf(version),
    to: next?.name,
    upgrade: givenUpgrade
      ? keepingSpellings(givenUpgrade, { from: node, to: (next ?? normalized).node })
      : step?.operations,
    from: givenDowngrade && previous?.name,
    downgrade: givenDowngrade && keepingSpellings(givenDowngrade, { from: (previous ?? normalized).node, to: node }),
    loses,
  };
}

function schemaOf({ model, schema }: ContractForm): object | boolean {
  return model === undefined ? schema : speltModel(model);
}

const speltModel = oncePer(({ "~standard": standard }: Model): Model => {
  const { vendor, version, jsonSchema } = standard;
  function validateSpelt(value: unknown): ReturnType<typeof standard.validate> {
    const result = standard.validate(asDoubles(value));
    return result instanceof Promise || result.issues ? result : { value: respell(value, result.value) };
  }
  return { "~standard": { vendor, version, jsonSchema, validate: validateSpelt } };
});
