import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { classifyInput } from "../compat/recognize.js";
import type { VersionedType } from "../gate/families/versioned-type.js";
import { InputError } from "../json/input-error.js";
import { displayName } from "../workspace/files/disk.js";
import type { Migration } from "../workspace/migrations/load.js";
import type { VersionFile } from "../workspace/version-name.js";
import { type Addition, newMigration, withVersion } from "./migration.js";
import type { Import } from "./migration-source.js";
import type { ModelAddress } from "./model/copy.js";
import { mayBreak } from "./numbering.js";
import { snapshotOf } from "./snapshot.js";
import { specifierOf } from "./specifier.js";
import { breaksOf, planUpgrader } from "./upgrade/plan.js";
import type { Ask, Upgrader } from "./upgrade/settle.js";
import type { Writer } from "./writer.js";

/** Two versions of a type, of which the second comes next. */
export type Succession = [previous: VersionFile, next: VersionFile];

export function successionsOf({ layout: { versions } }: VersionedType): Succession[] {
  return versions.slice(1).map((file, index) => [versions[index] as VersionFile, file]);
}

/** Whether the later version breaks the earlier, so that it needs an upgrader. */
export function isBroken(versioned: VersionedType, [previous, next]: Succession): boolean {
  return breaksOf(versioned, previous.path, next.path).length > 0;
}

/** Whether a migration could import every version, and each is one schema. */
export function canHaveContract({ layout: { versions }, files }: VersionedType): boolean {
  const isImportable = ({ path }: VersionFile): boolean =>
    path.endsWith(".json") && classifyInput(files.document(path).value).kind === "schema";
  return versions.length > 0 && versions.every(isImportable);
}

/** Writes the contract of a type that has none. Its normalized form is the newest version, unless it has one. */
export async function createContract(versioned: VersionedType, writer: Writer, ask?: Ask): Promise<void> {
  const { files, layout } = versioned;
  const { type, folder, versions, normalized } = layout;
  const path = freePathOf(files.project.root, type);
  if (!canHaveContract(versioned)) {
    throw new InputError(`A contract imports its versions, so each of ${type} must be one schema in a .json file.`);
  }
  const [first, newest] = [versions[0], versions.at(-1)] as [VersionFile, VersionFile];
  const policy = files.policyOf(newest.path);
  let text = newMigration(type, first.version.text, importOf(first, path), policy, isEsm(dirname(path)));
  for (const [previous, next] of successionsOf(versioned)) {
    const title = titleOf(type, previous, next.version.text);
    const upgrader = await planUpgrader(versioned, { from: previous.path, to: next.path, title }, ask);
    text = withVersion(text, { ...additionOf([previous, next], path), follows: true, upgrader }) as string;
    writer.showUpgrader(title, upgrader);
  }
  if (normalized === undefined)
    writer.write(join(folder, "normalized.json"), snapshotOf(files, newest.path, "normalized"));
  writer.write(path, text);
}

export interface Extension {
  ask?: Ask | undefined;
  /** Where the newest version is a model: its address, and that of the copy which now reads the version before it. */
  model?: ModelAddress | undefined;
  copy?: ModelAddress | undefined;
}

/** Adds the newest version to the contract, which has the one before it. */
export async function extendContract(
  versioned: VersionedType,
  writer: Writer,
  { ask, model, copy }: Extension,
): Promise<void> {
  const { type, layout, files } = versioned;
  const { contract, path, file } = versioned.migration as Migration;
  const succession = successionsOf(versioned).at(-1);
  if (succession === undefined) return;
  const [previous, newest] = succession;
  const addition = {
    ...additionOf(succession, path),
    ...(model && { schema: importOf(model, path) }),
    copy: copy && importOf(copy, path),
  };
  const source = readFileSync(path, "utf8");
  if (withVersion(source, { ...addition, follows: false }) === undefined) {
    writer.say(`Add ${addition.version} to ${file} by hand: its versions are not written out as plain objects.`);
    return;
  }

  const breaks = isBroken(versioned, succession);
  const isMajor = mayBreak(previous.version, newest.version);
  const entry = contract.table.get(addition.previous);
  const isPlain = entry !== undefined && entry.upgrade === undefined && entry.next === undefined;
  // After a waived break the normalized form stays as it is, so that it still takes what the old writers write.
  // A model is the program's own, so it moves on in any case.
  const follows = isPlain && entry.isSameAs(contract.normalized) && (isMajor || !breaks || model !== undefined);
  const title = follows ? titleOf(type, previous, addition.version) : titleOf(type, newest, "the normalized form");
  let upgrader: Upgrader | undefined;
  if (follows) {
    const isModel = entry.model !== undefined;
    upgrader = await planUpgrader(versioned, { from: previous.path, to: newest.path, title, isModel }, ask);
  } else if (isMajor && breaks) {
    const to = layout.normalized;
    upgrader = to === undefined ? UNKNOWN_WAY : await planUpgrader(versioned, { from: newest.path, to, title }, ask);
    upgrader ??= { operations: [], questions: [] };
  }
  if (follows && layout.normalized) writer.write(layout.normalized, snapshotOf(files, newest.path, "normalized"));
  writer.write(path, withVersion(source, { ...addition, follows, upgrader }) as string);
  writer.showUpgrader(title, upgrader);
}

/** For a normalized form that has no file to infer from. */
const UNKNOWN_WAY: Upgrader = {
  operations: [],
  questions: [
    { kind: "narrowed", path: "", message: "How does this version become the normalized form?", answers: [] },
  ],
};

const titleOf = (type: string, from: VersionFile, to: string): string => `${type} ${from.version.text} → ${to}`;

function additionOf([previous, next]: Succession, migration: string): Omit<Addition, "follows"> {
  return { previous: previous.version.text, version: next.version.text, schema: importOf(next, migration) };
}

export function importOf({ path, name }: { path: string; name?: string }, migration: string): Import {
  return { specifier: specifierOf(path, migration), ...(name !== undefined && { name }) };
}

/** Where a new contract goes. */
export function freePathOf(root: string, type: string): string {
  const path = join(root, "migrations", `${type}.ts`);
  if (existsSync(path)) throw new InputError(`${displayName(path)} exists, but is not the contract of ${type}.`);
  return path;
}

/** Whether TypeScript takes the files of a folder for ES modules. Outside any package, they are written as such. */
function isEsm(folder: string): boolean {
  const manifest = join(folder, "package.json");
  if (existsSync(manifest)) return /"type"\s*:\s*"module"/.test(readFileSync(manifest, "utf8"));
  return dirname(folder) === folder || isEsm(dirname(folder));
}
