import { join } from "node:path";
import { InputError } from "../json/input-error.js";
import { parseVersion } from "../runtime/version.js";
import { displayName, entriesOf, isFolder } from "./files/disk.js";
import { mayHoldSchema } from "./files/revision.js";
import { readLock } from "./lock/file.js";
import type { Lock, Release } from "./lock/format.js";
import { exclusionsOf } from "./schemas/selection.js";
import type { Project } from "./settings/project.js";
import { inOrder, stemOf, type VersionFile } from "./version-name.js";

/** One folder of `schemas/`, with what the lock file says of it. Paths are absolute. */
export interface TypeFolder {
  type: string;
  folder: string;
  /** The supported versions, oldest first. */
  versions: VersionFile[];
  next: string | undefined;
  normalized: string | undefined;
  releases: Release[];
  retired: ReadonlySet<string>;
}

/** The types that have a version, a `next`, a `normalized` or a release. */
export function readTypeFolders(project: Project, lock: Lock = readLock(project.root)): TypeFolder[] {
  const names = [...entriesOf(join(project.root, "schemas")), ...lock.releases.map(({ released }) => released)];
  const isExcluded = exclusionsOf(project);
  return [...new Set(names)]
    .sort()
    .map((type) => readTypeFolder(project, type, lock))
    .filter(({ versions, next, normalized, releases }) => next || normalized || versions.length + releases.length > 0)
    .filter(({ folder }) => !isExcluded(folder));
}

export function readTypeFolder({ root }: Project, type: string, lock: Lock): TypeFolder {
  const folder = join(root, "schemas", type);
  const isMember = (stem: string): boolean =>
    stem === "next" || stem === "normalized" || parseVersion(stem) !== undefined;
  const paths = entriesOf(folder)
    .filter((name) => isMember(stemOf(name)))
    .map((name) => join(folder, name))
    .filter((path) => mayHoldSchema(path) && !isFolder(path));
  const named = (stem: string): string | undefined => {
    const [path, rival] = paths.filter((candidate) => stemOf(candidate) === stem);
    if (path && rival) throw new InputError(`Keep only one of ${displayName(path)} and ${displayName(rival)}.`);
    return path;
  };
  const retired = new Set(lock.retirements.filter((entry) => entry.retired === type).map(({ version }) => version));
  const versions = paths.flatMap((path) => {
    const version = parseVersion(stemOf(path));
    return version === undefined || retired.has(version.text) ? [] : [{ path, version }];
  });
  const releases = lock.releases.filter(({ released }) => released === type);
  return {
    type,
    folder,
    versions: inOrder(versions),
    next: named("next"),
    normalized: named("normalized"),
    releases,
    retired,
  };
}

export function isReleased({ releases }: TypeFolder, version: string): boolean {
  return releases.some((release) => release.version === version);
}
