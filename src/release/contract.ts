import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { recognize } from "../compat/recognize.js";
import { breaksBetween } from "../gate/families/agreement.js";
import type { Subject } from "../gate/families/subjects.js";
import { InputError } from "../json/input-error.js";
import { displayName, pathFrom } from "../workspace/files/disk.js";
import type { Migration } from "../workspace/migrations/load.js";
import type { VersionFile } from "../workspace/version-name.js";
import { newMigration, type Step, withVersion } from "./migration.js";
import { snapshotOf } from "./snapshot.js";
import type { Writer } from "./writer.js";

/** The steps from each version of a type to the next. */
export function stepsOf(subject: Subject, migrationPath = defaultPathOf(subject)): Step[] {
  const { versions } = subject.layout;
  return versions.slice(1).map((file, index) => stepTo(file, versions[index] as VersionFile, subject, migrationPath));
}

/** Whether a migration could import every version, and each is one schema. */
export function canHaveContract({ layout: { versions }, files }: Subject): boolean {
  const isImportable = ({ path }: VersionFile): boolean =>
    path.endsWith(".json") && recognize(files.document(path).value) === "schema";
  return versions.length > 0 && versions.every(isImportable);
}

/** Writes the contract of a type that has none. Its normalized form is the newest version, unless it has one. */
export function createContract(subject: Subject, writer: Writer): void {
  const { files, layout } = subject;
  const { type, folder, versions, normalized } = layout;
  const path = defaultPathOf(subject);
  if (!canHaveContract(subject)) {
    throw new InputError(`A contract imports its versions, so each of ${type} must be one schema in a .json file.`);
  }
  if (existsSync(path)) throw new InputError(`${displayName(path)} exists, but is not the contract of ${type}.`);
  const [first, newest] = [versions[0], versions.at(-1)] as [VersionFile, VersionFile];
  const text = stepsOf(subject).reduce(
    (earlier, step) => withVersion(earlier, step, true, true) as string,
    newMigration(type, first.version.text, specifierOf(first, path), files.policyOf(newest.path), isEsm(dirname(path))),
  );
  if (normalized === undefined)
    writer.write(join(folder, "normalized.json"), snapshotOf(files, newest.path, "normalized"));
  writer.write(path, text);
}

/** Adds the newest version to the contract, which has the one before it. */
export function extendContract(subject: Subject, { contract, path, file }: Migration, writer: Writer): void {
  const { versions, normalized } = subject.layout;
  const [previous, newest] = versions.slice(-2) as [VersionFile, VersionFile | undefined];
  if (newest === undefined) return;
  const step = stepTo(newest, previous, subject, path);
  const isMajor = newest.version.major !== previous.version.major;
  const entry = contract.table.get(step.previous);
  const isPlain = entry !== undefined && entry.upgrade === undefined && entry.next === undefined;
  // After a waived break the normalized form stays as it is, so that it still takes what the old writers write.
  const follows = isPlain && entry.isSameAs(contract.normalized) && (isMajor || step.breaks.length === 0);
  const breaks = isMajor ? step.breaks : [];
  const text = withVersion(readFileSync(path, "utf8"), { ...step, breaks }, follows, /\.[cm]?ts$/.test(path));
  if (text === undefined) {
    writer.say(`Add ${step.version} to ${file} by hand: its versions are not written out as plain objects.`);
    return;
  }
  if (follows && normalized) writer.write(normalized, snapshotOf(subject.files, newest.path, "normalized"));
  writer.write(path, text);
  for (const { rename, path: place } of follows ? breaks : []) {
    if (rename) writer.say(`Took ${place} to be renamed to "${rename.to}". Review that in the upgrader.`);
  }
  if (follows && breaks.length > 0 && contract.versions.some(({ downgrade }) => downgrade)) {
    writer.say(`The downgraders in ${basename(path)} now start from the shape of ${step.version}. Adapt them.`);
  }
}

function stepTo(file: VersionFile, previous: VersionFile, subject: Subject, migrationPath: string): Step {
  const policy = subject.files.policyOf(file.path);
  return {
    previous: previous.version.text,
    version: file.version.text,
    specifier: specifierOf(file, migrationPath),
    breaks: breaksBetween(subject.side(previous.path), subject.side(file.path), "backward", policy),
  };
}

function specifierOf({ path }: VersionFile, migrationPath: string): string {
  return pathFrom(dirname(migrationPath), path);
}

function defaultPathOf({ type, files }: Subject): string {
  return join(files.project.root, "migrations", `${type}.ts`);
}

/** Whether TypeScript takes the files of a folder for ES modules. Outside any package, they are written as such. */
function isEsm(folder: string): boolean {
  const manifest = join(folder, "package.json");
  if (existsSync(manifest)) return /"type"\s*:\s*"module"/.test(readFileSync(manifest, "utf8"));
  return dirname(folder) === folder || isEsm(dirname(folder));
}
