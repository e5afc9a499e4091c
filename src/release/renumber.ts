import { existsSync, renameSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { copyFolder } from "../gate/families/models.js";
import { InputError } from "../json/input-error.js";
import { bumpBetween, compareVersions, nextVersion, type Version } from "../runtime/version.js";
import { displayName, readIfPresent, repositoryOf } from "../workspace/files/disk.js";
import { attempt } from "../workspace/files/file-error.js";
import { idOf, parseFile } from "../workspace/files/parse.js";
import { Commit } from "../workspace/git/commit.js";
import { findMergeBase, resolveCommit } from "../workspace/git/git.js";
import { readTypeFolder } from "../workspace/layout.js";
import { readLock, updateLock } from "../workspace/lock/file.js";
import { migrationFiles } from "../workspace/migrations/compile.js";
import type { Project } from "../workspace/settings/project.js";
import { refreshTypes } from "../workspace/types/index.js";
import { type VersionFile, versionedName } from "../workspace/version-name.js";
import { versionFrom } from "./numbering.js";
import { type Outcome, Writer } from "./writer.js";

/**
 * Gives the versions that this branch added the numbers after those that `ref` has by now: their files, ids, fixtures,
 * entries in the contract and lines in the lock file. What they accept stays the same, and so do their digests.
 */
export async function renumber(project: Project, type: string, ref: string, given?: string): Promise<Outcome> {
  const { root } = project;
  const top = repositoryOf(root);
  if (top === undefined) throw new InputError("--renumber needs a git repository.");
  const { folder, versions } = readTypeFolder(project, type, readLock(root));
  const [shared, theirs] = [findMergeBase(top, ref), resolveCommit(top, ref)].map((id) =>
    new Commit(top, id, ref)
      .list(folder)
      .flatMap((path) => (dirname(path) === folder && versionedName(path)?.version) || []),
  ) as [Version[], Version[]];
  const isAmong = (list: readonly Version[], { text }: Version): boolean => list.some((each) => each.text === text);
  const ours = versions.filter(({ version }) => !isAmong(shared, version));
  if (!ours.some(({ version }) => isAmong(theirs, version))) {
    throw new InputError(
      `${ref} has taken none of the numbers that this branch gives to ${type}. Renumber before you merge.`,
    );
  }

  let last = theirs.toSorted(compareVersions).at(-1) as Version;
  const moves = ours.map((file, index) => {
    const before = versions[versions.indexOf(file) - 1]?.version;
    const bump = before ? bumpBetween(before, file.version) : "major";
    const text = (index === 0 ? given : undefined) ?? nextVersion(last, bump === "none" ? "patch" : bump);
    if (text === undefined) throw new InputError(`The versions of ${type} are dates. Give the new one after the type.`);
    const version = versionFrom(text);
    if (compareVersions(version, last) <= 0) throw new InputError(`${text} does not come after ${type} ${last.text}.`);
    last = version;
    return { file, to: version.text };
  });

  const writer = new Writer();
  // The newest first, since an older one may take its number.
  for (const { file, to } of moves.toReversed()) await move(project, type, file, to, writer);
  for (const file of refreshTypes(project, type)) writer.say(`Updated ${file}`);
  writer.say(`Now commit, merge ${ref}, and run "schemaferry check": it holds this version against the other one.`);
  return { lines: writer.lines };
}

async function move({ root }: Project, type: string, file: VersionFile, to: string, writer: Writer): Promise<void> {
  const [path, from] = [file.path, file.version.text];
  const renamed = (old: string): string => join(dirname(old), basename(old).replace(from, to));
  const folders = [join(root, "compat-fixtures", type, from), copyFolder(root, type, from)];
  const taken = [path, ...folders].map(renamed).find((each) => existsSync(each));
  if (taken !== undefined)
    throw new InputError(`${displayName(taken)} is in the way. Move it, or give another number.`);

  const text = String(readIfPresent(path));
  const id = idOf(parseFile(path, text).value);
  const ending = new RegExp(`(?<![\\d.-])${escaped(from)}(?=(?:\\.[a-z]+)*#?$)`);
  writer.write(renamed(path), id ? text.replaceAll(id, () => id.replace(ending, to)) : text);
  writer.remove(path);
  for (const folder of folders.filter((each) => existsSync(each))) {
    attempt("rename", displayName(folder), () => renameSync(folder, renamed(folder)));
    writer.did("Moved", "folder", `${displayName(folder)} to ${displayName(renamed(folder))}`);
  }
  for (const migration of migrationFiles(root)) {
    const source = String(readIfPresent(migration));
    const isOwn = parse(migration).name === type || source.includes(`${type}/${basename(path)}`);
    if (isOwn) writer.write(migration, withVersion(source, type, from, to));
  }
  await updateLock(root, (lock) => {
    for (const release of lock.releases)
      if (release.released === type && release.version === from) release.version = to;
  });
  writer.did("Renumbered", "version", `${type} ${from} as ${to}`);
}

const escaped = (version: string): string => version.replaceAll(".", "\\.");

/** A contract names a version in its file's path, as a key, after `to` or `from`, and in the name that it imports. */
function withVersion(source: string, type: string, from: string, to: string): string {
  const old = escaped(from);
  const nameOf = (version: string): string => version.replace(/^v/, "").replaceAll(/\D/g, "_");
  return source
    .replaceAll(`${type}/${from}.`, `${type}/${to}.`)
    .replaceAll(`${type}/${from}/`, `${type}/${to}/`)
    .replace(new RegExp(`(?<=[{,]\\s*|^\\s*)(["']?)${old}\\1(?=\\s*:\\s*\\{)`, "gm"), `"${to}"`)
    .replace(new RegExp(`(?<=\\b(?:to|from)\\s*:\\s*["'])${old}(?=["'])`, "g"), to)
    .replace(new RegExp(`(?<=\\b[vV])${nameOf(from)}\\b`, "g"), nameOf(to));
}
