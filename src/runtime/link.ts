import { InputError } from "../json/input-error.js";
import { ContractForm } from "./contract-form.js";
import { ContractVersion } from "./contract-version.js";
import type { ContractDefinition, VersionDefinition } from "./definition.js";
import type { Engine } from "./engine.js";
import type { StepMaker } from "./operation-step.js";
import { compareVersions, parseVersion, type Version } from "./version.js";

/** Links the versions of a definition that was checked. They come oldest first. */
export function link(
  contract: ContractDefinition,
  engine: Engine,
  stepOf: StepMaker,
): { normalized: ContractForm; versions: ContractVersion[] } {
  const { type, resources, dialect, formats } = contract;
  const options = { resources, dialect, formats };
  const normalized = new ContractForm(contract.normalized, options, `${type} normalized`, "the contract", engine);
  const newestFirst = Object.keys(contract.versions)
    .map((text) => parseVersion(text) as Version)
    .sort((a, b) => compareVersions(b, a));
  const linked: ContractVersion[] = [];
  for (const version of newestFirst) {
    const definition = contract.versions[version.text] as VersionDefinition;
    const [next, previous] = [definition.to, definition.from].map((name) => linked.find((each) => each.name === name));
    if (previous?.isEmittable === false) {
      throw new InputError(
        `version ${version.text} is downgraded from ${previous.name}, which has no "downgrade" itself`,
      );
    }
    linked.unshift(new ContractVersion(contract, version, definition, { normalized, next, previous }, stepOf));
  }
  return { normalized, versions: linked };
}
