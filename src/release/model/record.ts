// A released model is kept twice. Its JSON Schema, in schemas/, is what the gate compares and freezes. A copy of its
// source, beside the contract, reads the version once the model itself has moved on.

import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { copyFolder, isModelVersion } from "../../gate/families/models.js";
import type { VersionedType } from "../../gate/families/versioned-type.js";
import { InputError } from "../../json/input-error.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import { displayName, entriesOf, isWithin, readIfPresent, writeAtomically } from "../../workspace/files/disk.js";
import { isReleased } from "../../workspace/layout.js";
import { namedModel } from "../../workspace/migrations/models.js";
import { exportOfModel } from "../../workspace/source/model-export.js";
import { importOfSchema } from "../migration.js";
import { resolveImport } from "../specifier.js";
import type { Writer } from "../writer.js";
import { copyOf, type ModelAddress } from "./copy.js";

export interface ExportedModel {
  /** Absent where the contract does not import the model by a name. */
  address: ModelAddress | undefined;
  /** Its JSON Schema, as the text of a file. */
  text: string;
}

export const addressText = ({ path, name }: ModelAddress): string => `${displayName(path)}#${name}`;

const textOf = (model: unknown, name: string): string => `${JSON.stringify(exportOfModel(model, name), null, 2)}\n`;

/** The model that `FILE#Name` names. It runs the module. */
export async function openModel(argument: string): Promise<ExportedModel & { address: ModelAddress }> {
  // A contract imports its model, so it cannot be a member of an export.
  const { module, path, name } = await namedModel(argument, (each) => !each.includes("."));
  return { address: { path, name }, text: textOf(module.models.get(name), addressText({ path, name })) };
}

/** The model that the contract has for a version, as it is now. */
export async function modelOf({ type, migration }: VersionedType, version: ContractVersion): Promise<ExportedModel> {
  const contract = migration?.path as string;
  const imported = importOfSchema(readFileSync(contract, "utf8"), version.name);
  const path = imported && (await resolveImport(imported.specifier, contract));
  const address = imported && path ? { path, name: imported.name } : undefined;
  return { address, text: textOf(version.model ?? version.schema, `${type} ${version.name}`) };
}

/** The copy of the model that a version was released with, if one was kept. */
export function copyAddress(
  root: string,
  type: string,
  version: string,
  { path, name }: ModelAddress,
): ModelAddress | undefined {
  const copy = join(copyFolder(root, type, version), basename(path));
  return existsSync(copy) ? { path: copy, name } : undefined;
}

export async function recordModel(
  root: string,
  type: string,
  version: string,
  { address, text }: ExportedModel,
  writer: Writer,
): Promise<void> {
  writer.write(join(root, "schemas", type, `${version}.json`), text);
  if (address === undefined) return;
  const folder = copyFolder(root, type, version);
  const noCopy = (why: string): void => writer.say(`No copy of ${address.name} was kept: ${why}. ${keepAdvice(type)}`);
  if (isWithin(folder, address.path) || !isOwnFolder(folder))
    return noCopy(`${displayName(folder)}/ holds files of your own`);
  try {
    const files = [...(await copyOf(address, HEADER))].map(([name, source]) => [join(folder, name), source] as const);
    for (const [path, source] of files) writeAtomically(path, source);
    const copy = await openModel(`${files[0]?.[0]}#${address.name}`);
    if (copy.text !== text) throw new InputError("its declarations alone do not make the same model");
    for (const [path] of files) writer.did("Wrote", "file", displayName(path));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    rmSync(folder, { recursive: true, force: true });
    noCopy(error.message.replace(/\.$/, ""));
  }
}

const HEADER = "// A released model, as schemaferry copied it. Edit the original to make the next version.";

/** Whether a folder may be written over: it holds nothing, or an earlier copy. The JSON files of one have no header. */
function isOwnFolder(folder: string): boolean {
  const names = entriesOf(folder);
  const modules = names.filter((name) => !name.endsWith(".json"));
  const isCopy = (name: string): boolean => readIfPresent(join(folder, name))?.includes(HEADER) === true;
  return names.length === 0 || (modules.length > 0 && modules.every(isCopy));
}

export const keepAdvice = (type: string): string =>
  `Write the next version as another model, and run "schemaferry release ${type} --model FILE#Name".`;

/** Whether a type's next version is its model as that is now, and not a file. */
export function isModelled(versioned: VersionedType): boolean {
  const { migration, layout } = versioned;
  return migration !== undefined && layout.next === undefined && isModelVersion(versioned, migration.contract.newest);
}

/** Records the models that are not frozen yet, and were added to a contract by hand or edited since. Says if any was. */
export async function recordUnfrozenModels(types: readonly VersionedType[], writer: Writer): Promise<boolean> {
  let hasChanged = false;
  for (const versioned of types) {
    const { type, layout, migration, files } = versioned;
    for (const version of migration?.contract.versions ?? []) {
      const { name } = version;
      if (!isModelVersion(versioned, version) || layout.retired.has(name) || isReleased(layout, name)) continue;
      const model = await modelOf(versioned, version);
      if (readIfPresent(join(layout.folder, `${name}.json`))?.toString() === model.text) continue;
      // The earlier versions have models of their own already.
      const address = version === migration?.contract.newest ? model.address : undefined;
      await recordModel(files.project.root, type, name, { ...model, address }, writer);
      hasChanged = true;
    }
  }
  return hasChanged;
}
