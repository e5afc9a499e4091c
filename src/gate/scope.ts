import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../json/input-error.js";
import { displayName, entriesOf, isWithin, repositoryOf } from "../workspace/files/disk.js";
import { orNothing } from "../workspace/files/file-error.js";
import { type Revision, workingTree } from "../workspace/files/revision.js";
import { openCheckout } from "../workspace/git/checkout.js";
import { notCheckedOut } from "../workspace/git/commit.js";
import { readLock } from "../workspace/lock/file.js";
import type { Lock } from "../workspace/lock/format.js";
import { fileScope } from "../workspace/lock/scope.js";
import { migrationFiles } from "../workspace/migrations/compile.js";
import type { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { exclusionsOf, mayBeAbsent, type Target, targetOf } from "../workspace/schemas/selection.js";
import { LOCK_FILE, type Project } from "../workspace/settings/project.js";
import { projectAtBase, type Revisions } from "./base.js";
import { loadableMigrations } from "./families/unloadable.js";
import { typesOf, type VersionedType } from "./families/versioned-type.js";
import type { Coverage } from "./history/loosened.js";
import { problem } from "./problems.js";
import { type Part, within } from "./projects.js";
import type { Problem } from "./report.js";
import type { Waivers } from "./waivers.js";

/** A path on the command line may be a type's name. */
export function namedTarget({ root }: Project, path: string): Target {
  const isType = !existsSync(path) && entriesOf(join(root, "schemas")).includes(path);
  return targetOf(path, isType ? join(root, "schemas") : process.cwd());
}

/** What a run with no path covers: the paths of the settings and `schemas/`, or else the whole project. */
export function usualTargets({ root, settings }: Project, isAgainst: boolean, revision?: Revision): Target[] {
  const hasFolder = existsSync(join(root, "schemas"));
  const isManaged = readLock(root, revision).releases.length > 0 || migrationFiles(root, revision).length > 0;
  const own = isManaged || (hasFolder && !isAgainst && settings.paths === undefined) ? ["schemas"] : [];
  const texts = [...(settings.paths ?? []), ...own];
  const targets = (texts.length > 0 ? texts : ["."]).map((text) => targetOf(text, root));
  return targets.map((target) => ({ ...target, mayBeAbsent: isManaged && target.text === "schemas" }));
}

/** `isWhole` says that no path was given, so that the settings choose. */
export function coverageOf({ project, named }: Part, isWhole: boolean, revisions: Revisions | undefined): Coverage {
  if (!isWhole) return { targets: named, formerTargets: named };
  const chosen = (each: Project, revision: Revision): Target[] => [
    ...usualTargets(each, revisions !== undefined, revision),
    ...(each.outer ? within(each.root, chosen(each.outer, revision)) : []),
  ];
  const targets = [...named, ...chosen(project, revisions?.checkout ?? workingTree)];
  if (revisions === undefined) return { targets, formerTargets: [] };
  const then = projectAtBase(project, revisions);
  const former = chosen(then, revisions.commit);
  const formerTargets = then.root === project.root ? former : within(project.root, former);
  // A first release or contract narrows the default paths with no word in the settings. That takes hold after this change.
  const isSilent = isDeepStrictEqual(then.settings.paths, project.settings.paths);
  const kept = formerTargets.filter(({ text }) => isSilent && !targets.some((target) => target.text === text));
  return { targets: [...targets, ...kept.map(mayBeAbsent)], formerTargets };
}

const overlaps = (one: string, other: string): boolean => isWithin(one, other) || isWithin(other, one);

/** The types of `schemas/` that a run covers. */
export interface CoveredTypes {
  types: VersionedType[];
  /** Why the contracts of some types cannot be run. Their schemas are compared all the same. */
  unloadable: Map<string, Problem[]>;
  /** Set where a sparse checkout leaves all of them out. */
  sparse?: Problem;
}

export async function typesIn(
  targets: readonly Target[],
  files: SchemaFiles,
  lock: Lock,
  revisions: Revisions | undefined,
): Promise<CoveredTypes> {
  const { project } = files;
  const whole = targets.filter(({ fragment }) => fragment === undefined);
  const none = { types: [], unloadable: new Map() };
  // No migration is run unless the targets reach into `schemas/`.
  if (!whole.some(({ base }) => overlaps(base, join(project.root, "schemas")))) return none;
  const sparse = sparseTypes(project, lock, revisions);
  if (sparse) return { ...none, sparse };
  const { migrations, unloadable } = await loadableMigrations(project, lock);
  const types = typesOf(migrations, files, lock).filter(({ layout: { folder, versions, next, normalized } }) => {
    const paths = [folder, next, normalized, ...versions.map(({ path }) => path)];
    return whole.some(({ matches }) => paths.some((path) => path !== undefined && matches(path)));
  });
  return { types, unloadable };
}

/** Contracts and fixtures run from the disk. A sparse checkout may leave them out, unless this change touches them. */
function sparseTypes({ root }: Project, lock: Lock, revisions: Revisions | undefined): Problem | undefined {
  const top = repositoryOf(root);
  if (top === undefined || lock.releases.length === 0) return undefined;
  const folders = ["schemas", "migrations", "compat-fixtures"].map((name) => join(root, name));
  const isOwn = (path: string): boolean => folders.some((folder) => isWithin(folder, path));
  // Without --against, git need not be installed.
  const checkout = revisions?.checkout ?? orNothing(() => openCheckout(top));
  if (![...(checkout?.leftOut ?? [])].some(isOwn)) return undefined;
  const fix = `Add ${folders.map(displayName).join(", ")} with "git sparse-checkout add".`;
  const isChecked = revisions
    ? revisions.changed((path) => isOwn(path) || path === join(root, LOCK_FILE)).length > 0
    : existsSync(join(root, "schemas"));
  if (isChecked) {
    throw new InputError(`The sparse checkout leaves out part of the released types that are to be checked. ${fix}`);
  }
  const message = "The sparse checkout leaves the released types out, so their contracts and fixtures were not run.";
  return problem("registry-skipped", "info", join(root, LOCK_FILE), message, fix);
}

/** The submodules under the targets that cannot be read: one that changed ends the run, and one that is gone fails. */
export function submoduleProblems(
  targets: readonly Target[],
  project: Project,
  { commit, ref }: Revisions,
  waivers: Waivers,
): Problem[] {
  const isExcluded = exclusionsOf(project);
  return commit
    .unavailableSubmodules()
    .filter(({ path, why }) => why !== "unchanged" && !isExcluded(path))
    .filter(({ path }) => targets.some(({ base }) => overlaps(base, path)))
    .map(({ path, why }) => {
      if (why === "bumped") throw notCheckedOut(path);
      const message = `This submodule is gone, with any schemas that it held. It is there in ${ref}.`;
      const fix = "Restore it, or accept this finding if nothing uses a schema of it.";
      return waivers.apply(problem("schema-deleted", "error", path, message, fix), fileScope(project.root, path));
    });
}
