import { basename, join, parse } from "node:path";
import { classifyInput } from "../compat/recognize.js";
import { survey } from "../gate/survey.js";
import { InputError } from "../json/input-error.js";
import { parsePointer } from "../json/pointer.js";
import { displayName, isWithin, pathFrom } from "../workspace/files/disk.js";
import { readTypeFolders } from "../workspace/layout.js";
import { namesModel } from "../workspace/schemas/argument.js";
import type { SchemaFiles } from "../workspace/schemas/schema-files.js";
import type { Target } from "../workspace/schemas/selection.js";
import type { Project } from "../workspace/settings/project.js";
import { stemOf, versionedName } from "../workspace/version-name.js";
import { freePathOf, importOf } from "./contract.js";
import { newMigration } from "./migration.js";
import type { ModelAddress } from "./model/copy.js";
import { addressText, openModel, recordModel } from "./model/record.js";
import { versionFrom } from "./numbering.js";
import { snapshotOf } from "./snapshot.js";
import type { Writer } from "./writer.js";

/** A schema file on its way into `schemas/`. */
export interface Copy {
  type: string;
  /** Absolute, as is the destination. */
  source: string;
  destination: string;
  text: string;
}

export function checkTypeName(type: string): string {
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u.test(type)) return type;
  throw new InputError(
    `"${type}" cannot name a type. Use letters, digits, ".", "_" and "-", or give another with --type.`,
  );
}

/** Self-contained copies for `schemas/` of the schemas that the targets cover, but for those that lie there already. */
export function planCopies(
  targets: readonly Target[],
  files: SchemaFiles,
  names: { type?: string | undefined; version: string },
): Copy[] {
  const { root } = files.project;
  const folders = readTypeFolders(files.project).map(({ folder }) => folder);
  const copies = new Map<string, Copy>();
  for (const target of targets) {
    for (const { path, fragment } of survey([target], files, undefined).schemas) {
      if (folders.some((folder) => isWithin(folder, path))) continue;
      const source = displayName(path);
      if (fragment === undefined && classifyInput(files.document(path).value).kind !== "schema") {
        throw new InputError(
          `${source} holds several schemas. Name one as FILE#/pointer, or gate it with check --against.`,
        );
      }
      const type = checkTypeName(names.type ?? typeFor(path, fragment, target));
      const version = versionedName(path)?.version.text ?? names.version;
      const destination = join(root, "schemas", type, `${version}.json`);
      const rival = copies.get(destination);
      if (rival && rival.source !== path) {
        throw new InputError(
          `Both ${displayName(rival.source)} and ${source} would be ${type} ${version}. Adopt each with its own --type.`,
        );
      }
      copies.set(destination, { type, source: path, destination, text: snapshotOf(files, path, version, fragment) });
    }
  }
  return [...copies.values()];
}

/** A definition's name, or else the path within the folder that was named, less the version. */
function typeFor(path: string, fragment: string | undefined, { base }: Target): string {
  if (fragment !== undefined) return parsePointer(fragment)?.at(-1) ?? fragment;
  const family = versionedName(path)?.family ?? join(path, "..", stemOf(path));
  const name = family !== base && isWithin(base, family) ? pathFrom(base, family) : basename(family);
  return name.replace("*/", "").replaceAll("/", ".");
}

/** Starts a type with each model among the sources, and gives their names. */
export async function adoptModels(
  project: Project,
  request: { sources: readonly string[]; type?: string | undefined; version: string },
  writer: Writer,
): Promise<string[]> {
  const { root } = project;
  const models = await Promise.all(request.sources.filter(namesModel).map(openModel));
  const version = versionFrom(request.version).text;
  const taken = new Set(readTypeFolders(project).map(({ type }) => type));
  const starts = models.map((model) => {
    const type = checkTypeName(request.type ?? typeForModel(model.address));
    if (taken.has(type)) {
      const command = `schemaferry release ${type} --model ${addressText(model.address)}`;
      throw new InputError(`There is a type ${type} already. Give another with --type, or run "${command}".`);
    }
    taken.add(type);
    return { type, model, path: freePathOf(root, type) };
  });
  for (const { type, model, path } of starts) {
    await recordModel(root, type, version, model, writer);
    writer.write(path, newMigration(type, version, importOf(model.address, path), {}, true));
  }
  return starts.map(({ type }) => type);
}

/** `PurchaseOrderSchema` and `purchaseOrderV2` are both `purchase-order`. */
function typeForModel({ path, name }: ModelAddress): string {
  return (name === "default" ? parse(path).name : name)
    .replace(/(?<=.)(?:_?(?:Schema|V\d+))+$/, "")
    .replace(/(?<=[\p{Ll}\d])(?=\p{Lu})/gu, "-")
    .toLowerCase();
}
