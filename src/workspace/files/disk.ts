import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { attempt, fileError } from "./file-error.js";

/** A path from `folder`, with forward slashes on every system. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** What messages call a file: its path from the current folder, unless it lies far outside. */
export function displayName(path: string): string {
  const name = pathFrom(process.cwd(), path);
  const isFar = name.startsWith("../../../") || (name.startsWith("../") && name.endsWith(path));
  return isFar ? path : name || ".";
}

/** Windows takes capitals and small letters for the same. */
const caseless = (path: string): string => (sep === "/" ? path : path.toLowerCase());

/** Both paths are absolute and normalized. */
export function isWithin(folder: string, path: string): boolean {
  const isWholeStep = path.length === folder.length || path[folder.length] === sep || folder.endsWith(sep);
  return isWholeStep && caseless(path).startsWith(caseless(folder));
}

/** `folder` and every folder above it, nearest first. */
export function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

/** The top folder of the git repository that a path lies in. */
export function repositoryOf(path: string): string | undefined {
  return ancestorsOf(path).find((folder) => statOf(join(folder, ".git")));
}

const NOT_THERE = new Set(["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG"]);

/** Of what a path leads to, or `undefined` where it leads nowhere. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() === true;
}

/** The names in a folder, in order. None where it is no folder. */
export function entriesOf(folder: string): string[] {
  return isFolder(folder) ? attempt("read", displayName(folder), () => readdirSync(folder).sort()) : [];
}

/** A file's bytes, or `undefined` where there is no such file. Any other failure is an error. */
export function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (NOT_THERE.has((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw fileError("read", displayName(path), error);
  }
}

/** Leaves the old content or the new, whatever happens in between. Without `flush`, a power cut may lose both. */
export function writeAtomically(path: string, text: string, { flush = true } = {}): void {
  attempt("write", displayName(path), () => {
    mkdirSync(dirname(path), { recursive: true });
    // A symbolic link stays one, and the file keeps its permissions.
    const mode = statOf(path)?.mode;
    const real = mode === undefined ? path : realpathSync.native(path);
    const temporary = `${real}.${process.pid}.tmp`;
    try {
      if (existsSync(temporary)) rmSync(temporary);
      writeFileSync(temporary, text, { flag: "wx", flush, mode });
      renameSync(temporary, real);
    } catch (error) {
      rmSync(temporary, { force: true });
      throw error;
    }
  });
}
