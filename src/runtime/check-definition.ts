import { InputError } from "../json/input-error.js";
import { parsePointer } from "../json/pointer.js";
import { checkOperations } from "../operations/check.js";
import type { ContractDefinition, VersionDefinition } from "./definition.js";
import { checkSettings, type Settings } from "./settings.js";
import { compareVersions, parseVersion, SPELLING_EXAMPLES, type Version } from "./version.js";

const SCHEMA_SETTINGS = { dialect: "string", formats: "string or object" };
const CONTRACT_SETTINGS: Settings = {
  type: "string",
  normalized: "object or boolean or function",
  versions: "object",
  accepts: "string",
  layout: "object",
  unversioned: "string",
  limits: "object",
  consequential: "boolean",
  resources: "object",
  ...SCHEMA_SETTINGS,
};
const VERSION_SETTINGS: Settings = {
  schema: "object or boolean or function",
  upgrade: "function or object",
  to: "string",
  downgrade: "function",
  from: "string",
  loses: "object",
  converts: "object",
  refuses: "string",
  invariants: "object",
  forwardCompatible: "boolean",
  ...SCHEMA_SETTINGS,
};
const LAYOUT_SETTINGS: Settings = {
  type: "string or function or boolean",
  version: "string or function or boolean",
  payload: "string or function",
  numericVersion: "boolean",
};

/** Throws for a definition whose versions cannot be linked. It compiles no schema. */
export function checkDefinition(contract: ContractDefinition): void {
  checkSettings("the definition", contract, CONTRACT_SETTINGS, ["type", "normalized", "versions"]);
  checkSettings("layout", contract.layout ?? {}, LAYOUT_SETTINGS);
  const { versions, unversioned } = contract;
  const newestFirst = Object.keys(versions)
    .map(versionNamed)
    .sort((a, b) => compareVersions(b, a));
  if (newestFirst.length === 0) throw new InputError("it needs at least one version");

  for (const [index, version] of newestFirst.entries()) {
    const { text } = version;
    const next = newestFirst[index - 1];
    if (next !== undefined && compareVersions(version, next) === 0) {
      throw new InputError(`${text} and ${next.text} are two spellings of one version`);
    }
    if (contract.layout?.numericVersion && text !== String(version.major)) {
      throw new InputError(`layout.numericVersion needs versions that are whole numbers, and ${text} is not`);
    }
    const definition = versions[text] as VersionDefinition;
    checkVersion(text, definition);
    for (const [relation, name] of Object.entries({
      "steps to": definition.to,
      "is downgraded from": definition.from,
    })) {
      if (name === undefined || newestFirst.slice(0, index).some((later) => later.text === name)) continue;
      const why = Object.hasOwn(versions, name) ? "not later, and steps may form no cycle" : "not registered";
      throw new InputError(`version ${text} ${relation} ${name}, which is ${why}`);
    }
  }
  if (unversioned !== undefined && !Object.hasOwn(versions, unversioned)) {
    throw new InputError(`"unversioned" names ${unversioned}, which is not registered`);
  }
}

function versionNamed(text: string): Version {
  const version = parseVersion(text);
  if (version === undefined) throw new InputError(`"${text}" is not a version such as ${SPELLING_EXAMPLES}`);
  return version;
}

function checkVersion(name: string, definition: VersionDefinition): void {
  checkSettings(`version ${name}`, definition, VERSION_SETTINGS, ["schema"]);
  if (typeof definition.upgrade === "object") checkOperations(`"upgrade" in version ${name}`, definition.upgrade);
  if (definition.from !== undefined && definition.downgrade === undefined) {
    throw new InputError(`version ${name} has a "from", which needs a "downgrade" to run from there`);
  }
  for (const setting of ["loses", "converts"] as const) {
    for (const [path, reason] of Object.entries(definition[setting] ?? {})) {
      if (parsePointer(path) === undefined || typeof reason !== "string" || reason.trim() === "") {
        throw new InputError(
          `"${setting}" in version ${name} must map JSON Pointers to reasons, as { "/notes": "Unused" }`,
        );
      }
    }
  }
  for (const [invariant, holds] of Object.entries(definition.invariants ?? {})) {
    if (typeof holds !== "function") throw new InputError(`invariant "${invariant}" of ${name} must be a function`);
  }
}
