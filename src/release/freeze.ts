import { join } from "node:path";
import { loadTypes, type VersionedType } from "../gate/families/versioned-type.js";
import { displayName } from "../workspace/files/disk.js";
import { isReleased } from "../workspace/layout.js";
import { updateLock } from "../workspace/lock/file.js";
import { LOCK_FILE, type Project } from "../workspace/settings/project.js";
import type { VersionFile } from "../workspace/version-name.js";
import type { Writer } from "./writer.js";

export function unfrozenVersions({ layout }: VersionedType): VersionFile[] {
  return layout.versions.filter(({ version }) => !isReleased(layout, version.text));
}

export async function freeze(project: Project, names: readonly string[], writer: Writer): Promise<void> {
  const types = (await loadTypes(project)).filter(({ type }) => names.includes(type));
  const releases = types.flatMap((versioned) =>
    unfrozenVersions(versioned).map(({ version, path }) => ({
      released: versioned.type,
      version: version.text,
      digest: versioned.digest(path),
    })),
  );
  await updateLock(project.root, (lock) => void lock.releases.push(...releases));
  const file = displayName(join(project.root, LOCK_FILE));
  for (const { released, version } of releases) writer.did("Froze", "version", `${released} ${version} in ${file}`);
}
