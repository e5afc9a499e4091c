import type { Transform } from "../operations/kind.js";
import type { Contract } from "../runtime/contract.js";
import type { ContractForm } from "../runtime/contract-form.js";
import type { ContractVersion } from "../runtime/contract-version.js";
import type { ContractDefinition } from "../runtime/definition.js";
import type { Model } from "../runtime/model.js";

/** What takes the place of each piece of the user's code. */
export interface Wrappers {
  model(model: Model): Model;
  transform(transform: Transform, from: ContractForm, to: ContractForm): Transform;
}

const UNWRAPPED: Wrappers = { model: (model) => model, transform: (transform) => transform };

/** As much of a contract's definition as reading and converting artifacts takes, to build it again another way. */
export function definitionOf(contract: Contract, wrap = UNWRAPPED): ContractDefinition {
  const { type, normalized, versions, layout, limits, table, unversioned } = contract;
  const schemaOf = ({ model, schema }: ContractForm): object | boolean => (model ? wrap.model(model) : schema);

  function versionOf(version: ContractVersion): object {
    const { options, next, step, givenUpgrade, downgrade, descent, loses } = version;
    const previous = descent?.at(-2);
    const givenDowngrade = downgrade === step?.downgrade ? undefined : downgrade;
    return {
      ...options,
      schema: schemaOf(version),
      to: next?.name,
      upgrade: givenUpgrade ? wrap.transform(givenUpgrade, version, next ?? normalized) : step?.operations,
      from: givenDowngrade && previous?.name,
      downgrade: givenDowngrade && wrap.transform(givenDowngrade, previous ?? normalized, version),
      loses,
    };
  }

  return {
    ...normalized.options,
    type,
    normalized: schemaOf(normalized),
    versions: Object.fromEntries(versions.map((version) => [version.name, versionOf(version)])),
    layout: { ...layout, type: layout.type.source, version: layout.version.source, payload: layout.payload.source },
    limits,
    accepts: table.accepts,
    unversioned: unversioned?.name,
  } as ContractDefinition;
}
