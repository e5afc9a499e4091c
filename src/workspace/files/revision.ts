import { readdirSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { displayName, entriesOf, isFolder, readIfPresent, statOf } from "./disk.js";
import { attempt } from "./file-error.js";

/** The files at one moment: in the working tree or in a commit. Paths are absolute, and the same for both. */
export interface Revision {
  has(path: string): boolean;
  read(path: string): Buffer | undefined;
  /** The files at any depth that could hold a schema, to judge by their names. */
  list(folder: string): string[];
  /** The names in a folder, in order. */
  entries(folder: string): string[];
  /** Says that these files will be read, where reading many at once is quicker. */
  prefetch?(paths: readonly string[]): void;
  nameOf(path: string): string;
}

export const SCHEMA_EXTENSION = /(?:[.-]schema)?\.(?:json[c5]?|ya?ml|jsonschema|schema)$/i;

/** Iglu gives its files no extension, and the end of `1.0.0` is none either. */
export function mayHoldSchema(path: string): boolean {
  return SCHEMA_EXTENSION.test(path) || /^[^.]+(?:\.v?\d+)*$/.test(basename(path));
}

export const UNSEARCHED_FOLDERS: ReadonlySet<string> = new Set([".git", "node_modules"]);

export const workingTree: Revision = {
  has: (path) => statOf(path)?.isFile() === true,
  read: readIfPresent,
  list: (folder) => (isFolder(folder) ? walk(folder, realpathSync.native(folder), []).sort() : []),
  entries: entriesOf,
  nameOf: displayName,
};

/** `real` is where the folder lies, and `above` where those on the way to it do: a symbolic link may lead back. */
function walk(folder: string, real: string, above: readonly string[]): string[] {
  if (above.includes(real)) return [];
  const entries = attempt("read", displayName(folder), () => readdirSync(folder, { withFileTypes: true }));
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory() || (entry.isSymbolicLink() && isFolder(path))) {
      if (UNSEARCHED_FOLDERS.has(entry.name)) return [];
      return walk(path, entry.isDirectory() ? join(real, entry.name) : realpathSync.native(path), [...above, real]);
    }
    return mayHoldSchema(path) && (entry.isFile() || statOf(path)?.isFile()) ? [path] : [];
  });
}
