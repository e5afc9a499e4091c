import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { displayName, entriesOf, isWithin } from "../workspace/files/disk.js";
import type { Lock } from "../workspace/lock/format.js";
import { migrationFiles } from "../workspace/migrations/compile.js";
import type { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { type Target, targetOf } from "../workspace/schemas/selection.js";
import { LOCK_FILE, type Project } from "../workspace/settings/project.js";
import { loadSubjects, type Subject } from "./families/subjects.js";
import { problem } from "./problems.js";
import type { Problem } from "./report.js";
import type { Selected } from "./survey.js";

/** A path may be a type's name. With no path: those of the settings and the registry, or else the whole project. */
export function targetsOf(
  { root, settings }: Project,
  paths: readonly string[],
  lock: Lock,
  isAgainst: boolean,
): Target[] {
  const isType = (name: string): boolean => !existsSync(name) && entriesOf(join(root, "schemas")).includes(name);
  if (paths.length > 0)
    return paths.map((path) => targetOf(path, isType(path) ? join(root, "schemas") : process.cwd()));
  const hasFolder = existsSync(join(root, "schemas"));
  const isRegistry = lock.releases.length > 0 || migrationFiles(root).length > 0;
  const registry = isRegistry || (hasFolder && !isAgainst && settings.paths === undefined) ? ["schemas"] : [];
  const texts = [...(settings.paths ?? []), ...registry];
  const targets = (texts.length > 0 ? texts : ["."]).map((text) => targetOf(text, root));
  return targets.map((target) => ({ ...target, mayBeAbsent: isRegistry && target.text === "schemas" }));
}

/** The registry's types that the targets touch. No migration is run unless they reach into `schemas/`. */
export async function subjectsIn(targets: readonly Target[], files: SchemaFiles, lock: Lock): Promise<Subject[]> {
  const registry = join(files.project.root, "schemas");
  const whole = targets.filter(({ fragment }) => fragment === undefined);
  if (!whole.some(({ base }) => isWithin(base, registry) || isWithin(registry, base))) return [];
  const subjects = await loadSubjects(files.project, files, lock);
  return subjects.filter(({ layout: { folder, versions, next, normalized } }) => {
    const paths = [folder, next, normalized, ...versions.map(({ path }) => path)];
    return whole.some(({ matches }) => paths.some((path) => path !== undefined && matches(path)));
  });
}

/** In a monorepo the paths may cover other projects, of which only the schema files are gated. */
export function skippedRegistries(root: string, schemas: readonly Selected[]): Problem[] {
  const roots = new Set(
    schemas.map(({ path }) => dirname(dirname(path))).map((folder) => folder.replace(/[\\/]schemas$/, "")),
  );
  return [...roots]
    .filter((other) => other !== root && existsSync(join(other, LOCK_FILE)))
    .map((other) => {
      const message = "This is a project of its own, so its releases, contracts and fixtures were not checked.";
      const fix = `Run "schemaferry check" in ${displayName(other)} too.`;
      return problem("registry-skipped", "warning", displayName(join(other, LOCK_FILE)), message, fix);
    });
}
