import { createHash } from "node:crypto";
import { basename, dirname, join } from "node:path";
import { append } from "../../collections/groups.js";
import { git, records } from "./git.js";

export const LINK = "120000";
export const SUBMODULE = "160000";

/** A file, a symbolic link or a submodule, as git records it. */
export interface Entry {
  mode: string;
  id: string;
  /** Set in the index on what a sparse checkout leaves out. */
  isSkipped?: boolean;
}

/** By absolute path. */
export type Entries = ReadonlyMap<string, Entry>;

export function commitEntries(top: string, commit: string): Entries {
  const entries = new Map<string, Entry>();
  for (const record of records(git(top, ["ls-tree", "-r", "-z", commit]))) {
    const [[mode = "", , id = ""], path] = fieldsOf(record, top);
    entries.set(path, { mode, id });
  }
  return entries;
}

/** What is committed or staged, and the files that are waiting to be added. */
export function readIndex(folder: string): { entries: Entries; untracked: string[] } {
  const entries = new Map<string, Entry>();
  const untracked: string[] = [];
  for (const record of records(git(folder, ["ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard"]))) {
    if (record.startsWith("? ")) untracked.push(join(folder, record.slice(2)));
    else {
      const [[tag, mode = "", id = ""], path] = fieldsOf(record, folder);
      entries.set(path, { mode, id, isSkipped: tag === "S" });
    }
  }
  return { entries, untracked };
}

function fieldsOf(record: string, folder: string): [fields: string[], path: string] {
  const tab = record.indexOf("\t");
  return [record.slice(0, tab).split(" "), join(folder, record.slice(tab + 1))];
}

/** The names in each folder that holds one of the entries, at any depth. */
export function foldersOf(entries: Entries): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  const add = (path: string): void => {
    const folder = dirname(path);
    if (folder === path) return;
    if (!folders.has(folder)) add(folder);
    append(folders, folder, basename(path));
  };
  for (const path of entries.keys()) add(path);
  return folders;
}

/** Whether git would give this content that id. A repository takes its ids from SHA-1 or from SHA-256. */
export function hasId(content: Buffer, id: string): boolean {
  const digest = createHash(id.length === 40 ? "sha1" : "sha256");
  return digest.update(`blob ${content.length}\0`).update(content).digest("hex") === id;
}
