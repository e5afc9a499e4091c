import { InputError } from "../json/input-error.js";
import { SchemaError } from "../schema/error.js";
import type { SchemaOptions } from "../schema/options.js";
import { isWithin, repositoryOf } from "../workspace/files/disk.js";
import { type Checkout, openCheckout } from "../workspace/git/checkout.js";
import { Commit } from "../workspace/git/commit.js";
import { findMergeBase } from "../workspace/git/git.js";
import { SchemaFiles } from "../workspace/schemas/schema-files.js";
import type { Target } from "../workspace/schemas/selection.js";
import type { PathTest } from "../workspace/settings/globs.js";
import { type Project, projectAt, rootsAmong } from "../workspace/settings/project.js";
import type { Waivers } from "./waivers.js";

/** The working tree, and its merge base with the revision that `--against` names. All projects of a run share it. */
export interface Revisions {
  ref: string;
  id: string;
  commit: Commit;
  checkout: Checkout;
  /** The files that differ between the two, to git: all, or those that pass a test. */
  changed(isWanted?: PathTest): string[];
  /** The roots of the projects at the merge base. */
  roots: string[];
}

/** One project at the merge base. */
export interface Base extends Revisions {
  /** Under the settings of that time. */
  files: SchemaFiles;
  /** With today's draft and mappings too, for a file that could not be read without them. */
  mended: SchemaFiles;
}

export function openRevisions(ref: string, targets: readonly Target[]): Revisions {
  const top = repositoryOf(targets[0]?.base ?? process.cwd());
  if (top === undefined) throw new InputError("--against needs a git repository, and the paths are in none.");
  const outsider = targets.find(({ base }) => !isWithin(top, base));
  if (outsider) throw new InputError(`--against reads one git repository, and ${outsider.text} is outside it.`);
  const id = findMergeBase(top, ref);
  const commit = new Commit(top, id, ref);
  const checkout = openCheckout(top);
  let known: string[] | undefined;
  const changed = (isWanted: PathTest = () => true): string[] => {
    // To tell what changed, git may have to read every file.
    if (known === undefined && !checkout.paths.some(isWanted) && !commit.paths.some(isWanted)) return [];
    known ??= checkout.changedSince(id);
    return known.filter(isWanted);
  };
  return { ref, id, commit, checkout, changed, roots: rootsAmong(commit.paths) };
}

export function openBase(now: SchemaFiles, revisions: Revisions, searched: readonly string[]): Base {
  const { project } = now;
  const then = projectAtBase(project, revisions);
  const mappings = then.root === project.root ? then.settings.resources : undefined;
  const settings = { ...project.settings, resources: { ...project.settings.resources, ...mappings } };
  return {
    ...revisions,
    files: new SchemaFiles(then, revisions.commit, searched, now),
    mended: new SchemaFiles({ ...project, settings }, revisions.commit, searched, now),
  };
}

/** The project that held this one's files at the merge base, with the settings of that time. */
export function projectAtBase(project: Project, revisions: Revisions): Project {
  const root = revisions.roots.findLast((each) => isWithin(each, project.root)) ?? project.root;
  const outer = project.outer && projectAtBase(project.outer, revisions);
  try {
    return { ...project, ...projectAt(root, project.options, revisions.commit), outer };
  } catch (error) {
    // This change may be the one that mends the settings.
    if (error instanceof SchemaError) return { ...project, outer };
    throw error;
  }
}

/** Whether a file is the same in both revisions. Git may have changed its line ends on the way to the disk. */
export function isUntouched(path: string, files: SchemaFiles, base: Base): boolean {
  const [now, then] = [files.content(path), base.files.content(path)];
  return now !== undefined && then !== undefined && (now.equals(then) || plainText(now) === plainText(then));
}

export function plainText(content: Buffer): string {
  return content.toString("latin1").replaceAll("\r\n", "\n");
}

/** The options that a file's contract reads it with, if it has one. */
export type OptionsOf = (path: string) => SchemaOptions | undefined;

/** One project in both revisions. */
export interface Context {
  files: SchemaFiles;
  base: Base;
  waivers: Waivers;
  optionsNow: OptionsOf;
  optionsThen: OptionsOf;
}
