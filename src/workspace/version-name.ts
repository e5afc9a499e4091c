import { basename, dirname, join } from "node:path";
import { InputError } from "../json/input-error.js";
import { compareVersions, parseVersion, type Version } from "../runtime/version.js";
import { displayName } from "./files/disk.js";
import { SCHEMA_EXTENSION } from "./files/revision.js";

export interface VersionFile {
  path: string;
  version: Version;
}

/** A file that is named as a version, or as the next one. */
export interface Member {
  path: string;
  /** The same for all versions of one schema: their path, less the version. */
  family: string;
  /** Whether the folder bears the version, rather than the file. */
  byFolder: boolean;
}

export const stemOf = (path: string): string => basename(path).replace(SCHEMA_EXTENSION, "");

/** Reads the version from `order/1.2.0.json`, `order-1.2.0.json`, `order.v2.json` or `v2/order.json`. */
export function versionedName(path: string): (Member & VersionFile) | undefined {
  const [folder, stem] = [dirname(path), stemOf(path)];
  const whole = parseVersion(stem);
  if (whole) return { path, version: whole, family: folder, byFolder: false };
  for (const { index } of stem.matchAll(/(?<=.)[-_.@](?=v?\d)/g)) {
    const version = unmistakableVersion(stem.slice(index + 1));
    if (version) return { path, version, family: join(folder, stem.slice(0, index)), byFolder: false };
  }
  const version = unmistakableVersion(basename(folder));
  return version && { path, version, family: join(dirname(folder), "*", stem), byFolder: true };
}

export const isDraft = (path: string): boolean => stemOf(path) === "next";

export function memberAt(path: string): Member | undefined {
  return isDraft(path) ? { path, family: dirname(path), byFolder: false } : versionedName(path);
}

/** The number in `page-2.json` or `2024/` is seldom a version. */
function unmistakableVersion(text: string): Version | undefined {
  return /^\d+$/.test(text) ? undefined : parseVersion(text);
}

/** Oldest first. */
export function inOrder<File extends VersionFile>(files: readonly File[]): File[] {
  const sorted = files.toSorted((a, b) => compareVersions(a.version, b.version));
  for (const [index, file] of sorted.slice(1).entries()) {
    const before = sorted[index] as File;
    if (compareVersions(before.version, file.version) !== 0) continue;
    throw new InputError(
      `${displayName(before.path)} and ${displayName(file.path)} name one version. Keep one of them.`,
    );
  }
  return sorted;
}
