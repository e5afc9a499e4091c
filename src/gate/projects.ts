import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { ancestorsOf, isFolder, isWithin, repositoryOf } from "../workspace/files/disk.js";
import { orNothing } from "../workspace/files/file-error.js";
import { type Revision, workingTree } from "../workspace/files/revision.js";
import { openCheckout } from "../workspace/git/checkout.js";
import { migrationFiles } from "../workspace/migrations/compile.js";
import { excludedBy, mayBeAbsent, type Target, targetOf } from "../workspace/schemas/selection.js";
import {
  isRoot,
  LOCK_FILE,
  type Project,
  projectAt,
  rootAbove,
  rootsAmong,
  SETTINGS_FILE,
} from "../workspace/settings/project.js";
import type { Revisions } from "./base.js";

/** One project of a run. Each has its own settings, lock file and `schemas/`. */
export interface Part {
  project: Project;
  /** What was asked for in it. With no path on the command line, its settings add to these. */
  named: Target[];
}

/** The projects that the named paths lie in or cover. With no path: `first`, and every project below it. */
export function partsOf(first: Project, named: readonly Target[], revisions: Revisions | undefined): Part[] {
  const searched = named.length > 0 ? named.map(({ base }) => base) : [first.root];
  const ownerOf = (path: string): string => rootAbove(path) ?? first.root;
  const owners = new Set([first.root, ...named.map(({ base }) => ownerOf(base))]);
  const below = searched
    .filter((folder) => isFolder(folder) && !isWithin(join(ownerOf(folder), "schemas"), folder))
    .flatMap((folder) => [
      ...rootsIn(folder, revisions).filter((root) => isSetUp(root, revisions?.checkout ?? workingTree)),
      ...(revisions?.roots.filter((root) => isWithin(folder, root) && isSetUp(root, revisions.commit)) ?? []),
    ]);
  const isThere = (root: string): boolean => existsSync(root) || Boolean(revisions?.checkout.entries(root).length);

  const projects: Project[] = [];
  for (const root of [...new Set([...owners, ...below.filter(isThere)])].sort()) {
    const outer = projects.findLast((each) => isWithin(each.root, root));
    if (!owners.has(root) && outer && excludedBy(outer)(root)) continue;
    projects.push({ ...(root === first.root ? first : projectAt(root, first.options, revisions?.checkout)), outer });
  }
  const roots = projects.map(({ root }) => root);
  for (const project of projects) project.inner = roots.filter((root) => !isWithin(root, project.root));

  // The schemas of a project that is gone are missed by the one around it.
  const gone = named.length > 0 ? [] : below.filter((root) => !isThere(root));
  const targets = [...named, ...gone.map((root) => mayBeAbsent(targetOf(root, root)))];
  const holderOf = (path: string): string => roots.findLast((root) => isWithin(root, path)) ?? first.root;
  return projects
    .map((project) => ({
      project,
      named: targets.flatMap((target) =>
        holderOf(target.base) === project.root ? target : within(project.root, [target], true),
      ),
    }))
    .filter((part) => named.length === 0 || part.named.length > 0);
}

/** What the targets cover below a folder. */
export function within(folder: string, targets: readonly Target[], isFromAbove = false): Target[] {
  return targets.flatMap((target) => {
    if (isWithin(folder, target.base)) return isFromAbove ? [] : target;
    if (!isWithin(target.base, folder)) return [];
    const matches = (path: string): boolean => isWithin(folder, path) && target.matches(path);
    return { ...target, base: folder, matches, mayBeAbsent: true };
  });
}

/** Many services have folders named `schemas` and `migrations`, and keep a database's migrations there. */
function isSetUp(root: string, revision: Revision): boolean {
  const hasFile = [SETTINGS_FILE, LOCK_FILE].some((name) => revision.has(join(root, name)));
  return hasFile || migrationFiles(root, revision).length > 0;
}

/** Git knows them without a walk through build output and whatever else it ignores. */
function rootsIn(folder: string, revisions: Revisions | undefined): string[] {
  // Without --against, git need not be installed.
  const checkout =
    folder === revisions?.commit.top
      ? revisions.checkout
      : repositoryOf(folder) && orNothing(() => openCheckout(folder));
  if (checkout) return rootsAmong(checkout.paths).filter((root) => isWithin(folder, root));
  const folders = new Set([...new Set(workingTree.list(folder).map(dirname))].flatMap(ancestorsOf));
  return [...folders].filter((each) => isWithin(folder, each) && isRoot(each));
}
