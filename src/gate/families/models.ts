import { join } from "node:path";
import type { Change } from "../../compat/change.js";
import { compareDocuments } from "../../compat/documents.js";
import { fingerprintOf } from "../../compat/fingerprint.js";
import type { Side } from "../../compat/options.js";
import { defaultChanged } from "../../compat/rules/meaning.js";
import { jsonEqual, jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import { documentOf } from "../../schema/document.js";
import { SchemaSet } from "../../schema/schema-set.js";
import { isFolder } from "../../workspace/files/disk.js";
import type { VersionedType } from "./versioned-type.js";

/** Where `release` keeps the source of a version's model. */
export function copyFolder(root: string, type: string, version: string): string {
  return join(root, "migrations", type, version);
}

/** TypeBox's models are plain JSON Schemas, so only the copy shows that a version is one. */
export function isModelVersion({ type, files }: VersionedType, { model, name }: ContractVersion): boolean {
  return model !== undefined || isFolder(copyFolder(files.project.root, type, name));
}

export interface ModelEdit {
  change: Change;
  /** Stands for the model as it is now. */
  state: string;
}

/** The first way in which a version's model accepts, fills in or means something else than its file records. */
export async function modelEdit(
  versioned: VersionedType,
  version: ContractVersion,
  path: string,
): Promise<ModelEdit | undefined> {
  const { exportOfModel } = await import("../../workspace/source/model-export.js");
  const name = `${versioned.type} ${version.name}`;
  const value: ExactValue = JSON.parse(JSON.stringify(exportOfModel(version.model ?? version.schema, name)));
  const recorded = versioned.side(path);
  if (jsonEqual(recorded.document.value, value)) return undefined;
  const present: Side = { set: new SchemaSet(version.options), document: documentOf(value, name) };
  const options = { writers: "any", budget: versioned.files.policyOf(path).budget } as const;
  const changes = (old: Side, next: Side): Change[] =>
    compareDocuments(old, next, options).flatMap((each) => each.changes);
  const isDefault = ({ rule }: Change): boolean => rule === defaultChanged.id;
  // Only the comparison the other way round shows a default that is new.
  const gained = (): Change | undefined => {
    const lost = changes(present, recorded).find(isDefault);
    return lost && { ...lost, message: "It has a default, and had none." };
  };
  const change = changes(recorded, present).find((each) => each.severity !== "warning" || isDefault(each)) ?? gained();
  return change && { change, state: fingerprintOf(jsonKey(value)) };
}
