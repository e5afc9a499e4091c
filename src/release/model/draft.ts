import { join } from "node:path";
import { isModelVersion, modelEdit } from "../../gate/families/models.js";
import { VersionedType } from "../../gate/families/versioned-type.js";
import type { Report } from "../../gate/report.js";
import { InputError } from "../../json/input-error.js";
import { displayName } from "../../workspace/files/disk.js";
import { type Revision, workingTree } from "../../workspace/files/revision.js";
import { SchemaFiles } from "../../workspace/schemas/schema-files.js";
import { checkLastStep } from "../checks.js";
import type { ModelAddress } from "./copy.js";
import { addressText, copyAddress, type ExportedModel, keepAdvice, modelOf, openModel } from "./record.js";

export interface Draft {
  model: ExportedModel & { address: ModelAddress };
  /** What must read the newest release from now on, where its model is no longer fit to. */
  copy?: ModelAddress;
}

/** The next version is the model that `argument` names, or else the newest version's model as it is now. */
export async function planDraft(versioned: VersionedType, argument: string | undefined): Promise<Draft> {
  const { type, layout, migration, files } = versioned;
  const newest = layout.versions.at(-1);
  const version = migration?.contract.table.get(newest?.version.text);
  if (newest === undefined || version === undefined) {
    throw new InputError(
      `A model joins a contract that has the newest version. Run "schemaferry init ${type} --contract".`,
    );
  }
  if (layout.next !== undefined)
    throw new InputError(`${displayName(layout.next)} is the next version. Release or remove it first.`);
  const named = argument === undefined ? undefined : await openModel(argument);
  if (named && !isModelVersion(versioned, version)) return { model: named };

  const { address, text } = await modelOf(versioned, version);
  const model = named ?? (address && { address, text });
  const isSame = model !== undefined && address !== undefined && addressText(model.address) === addressText(address);
  if (model && !isSame && !(await modelEdit(versioned, version, newest.path))) return { model };
  const copy = address && copyAddress(files.project.root, type, version.name, address);
  if (model && copy) return { model, copy };
  throw new InputError(
    `No copy of the model of ${type} ${version.name} was kept, so that model must stay as it was released. ${keepAdvice(type)}`,
  );
}

/** Holds a model against a type's versions, as if its JSON Schema lay in `next.json`. */
export function checkModel({ layout, migration, files }: VersionedType, { address, text }: Draft["model"]): Report {
  const next = join(layout.folder, "next.json");
  const revision: Revision = {
    ...workingTree,
    read: (path) => (path === next ? Buffer.from(text) : workingTree.read(path)),
  };
  const report = checkLastStep(
    new VersionedType({ ...layout, next }, migration, new SchemaFiles(files.project, revision)),
  );
  const file = displayName(address.path);
  const places = [
    ...report.comparisons,
    ...report.comparisons.flatMap(({ changes }) => changes.flatMap((change) => change.new ?? [])),
    ...report.problems.flatMap(({ location }) => location ?? []),
  ];
  for (const place of places) {
    if (place.file === displayName(next)) Object.assign(place, { file, line: undefined, column: undefined });
  }
  for (const comparison of report.comparisons)
    comparison.name = comparison.name.replace(displayName(next), () => addressText(address));
  return report;
}
