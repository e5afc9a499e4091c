import { join } from "node:path";
import { loadSubjects, type Subject } from "../gate/families/subjects.js";
import { displayName } from "../workspace/files/disk.js";
import { updateLock } from "../workspace/lock/file.js";
import { LOCK_FILE, type Project } from "../workspace/settings/project.js";
import type { VersionFile } from "../workspace/version-name.js";
import type { Writer } from "./writer.js";

export function unfrozenVersions({ layout: { versions, releases } }: Subject): VersionFile[] {
  return versions.filter(({ version }) => !releases.some((release) => release.version === version.text));
}

export async function freeze(project: Project, types: readonly string[], writer: Writer): Promise<void> {
  const subjects = (await loadSubjects(project)).filter(({ type }) => types.includes(type));
  const releases = subjects.flatMap((subject) =>
    unfrozenVersions(subject).map(({ version, path }) => ({
      released: subject.type,
      version: version.text,
      digest: subject.digest(path),
    })),
  );
  await updateLock(project.root, (lock) => void lock.releases.push(...releases));
  const file = displayName(join(project.root, LOCK_FILE));
  for (const { released, version } of releases) writer.did("Froze", "version", `${released} ${version} in ${file}`);
}
