import { join } from "node:path";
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
  return entriesFrom(top, ["ls-tree", "-r", "-z", commit], ([mode = "", , id = ""]) => ({ mode, id }));
}

export function indexEntries(top: string): Entries {
  return entriesFrom(top, ["ls-files", "-z", "--stage", "-t"], ([tag, mode = "", id = ""]) => ({
    mode,
    id,
    isSkipped: tag === "S",
  }));
}

function entriesFrom(top: string, command: readonly string[], entryOf: (fields: string[]) => Entry): Entries {
  const entries = new Map<string, Entry>();
  for (const record of records(git(top, command))) {
    const tab = record.indexOf("\t");
    entries.set(join(top, record.slice(tab + 1)), entryOf(record.slice(0, tab).split(" ")));
  }
  return entries;
}

/** Every file that is committed, staged or waiting to be added. */
export function versionedFiles(folder: string): string[] {
  return pathsFrom(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
}

/** The files of the working tree that differ from a commit's, with the new and the deleted ones. */
export function changedFiles(top: string, commit: string): string[] {
  return [
    ...pathsFrom(top, ["diff", "-z", "--name-only", "--no-renames", "--ignore-submodules", commit, "--"]),
    ...pathsFrom(top, ["ls-files", "-z", "--others", "--exclude-standard"]),
  ];
}

function pathsFrom(folder: string, command: readonly string[]): string[] {
  return records(git(folder, command)).map((name) => join(folder, name));
}
