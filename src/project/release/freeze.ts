import { join } from "node:path";
import { displayName } from "../files/disk.js";
import { check } from "../gate/check.js";
import type { Report } from "../gate/report.js";
import { updateLock } from "../lock/file.js";
import { loadSubjects, type Subject } from "../registry/subjects.js";
import type { VersionFile } from "../registry/version-name.js";
import { LOCK_FILE, type Project } from "../settings/project.js";
import type { Writer } from "./writer.js";

export function unfrozenVersions({ layout: { versions, releases } }: Subject): VersionFile[] {
  return versions.filter(({ version }) => !releases.some((release) => release.version === version.text));
}

/** `check` on some types alone, less what it would say of the rest of the project, and of versions about to be frozen. */
export async function checkTypes(project: Project, types: readonly string[]): Promise<Report> {
  const report = await check(project, { paths: types.map((type) => join(project.root, "schemas", type)) });
  return {
    ...report,
    problems: report.problems.filter(({ rule }) => !["waiver-stale", "version-unreleased"].includes(rule)),
  };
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
  for (const { released, version } of releases) writer.say(`Froze ${released} ${version} in ${file}`);
}
