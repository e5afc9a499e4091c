import { basename, join } from "node:path";
import { isFolder, isWithin } from "../files/disk.js";
import type { Revision } from "../files/revision.js";
import { baseOf, matcherFor, type PathTest } from "../settings/globs.js";
import { type Project, SETTINGS_FILE } from "../settings/project.js";
import { splitArgument } from "./argument.js";

/** A file, a folder or a glob that was asked for. */
export interface Target {
  /** As it was typed. */
  text: string;
  /** The file or folder that holds all that it matches. */
  base: string;
  matches: PathTest;
  fragment?: string | undefined;
  /** Set where its absence is a finding rather than a mistyped path. */
  mayBeAbsent?: boolean;
}

export function targetOf(text: string, folder: string): Target {
  const { path, fragment } = splitArgument(text);
  return { text, base: baseOf(path, folder), matches: matcherFor([path], folder), fragment };
}

/** Whether it names modules of models. They are run, so a folder never stands for them. */
export function namesModules({ text, base }: Target): boolean {
  return /\.(?:[cm]?[jt]s|\{[cmjts,]+\})$/.test(splitArgument(text).path) && (!isFolder(base) || /[*?{[]/.test(text));
}

/** Tests for the files that the settings exclude. */
export function excludedBy({ root, settings, outer }: Project): PathTest {
  const [own, inherited] = [matcherFor(settings.exclude ?? [], root), outer && excludedBy(outer)];
  return (path) => own(path) || inherited?.(path) === true;
}

/** Tests for the files that a project never gates: the excluded ones, its own, and those of the projects within it. */
export function exclusionsOf(project: Project): PathTest {
  const isExcluded = excludedBy(project);
  const isOwn = (path: string): boolean =>
    basename(path) === SETTINGS_FILE || isWithin(join(project.root, "compat-fixtures"), path);
  return (path) => isExcluded(path) || isOwn(path) || (project.inner ?? []).some((root) => isWithin(root, path));
}

/** The files of a revision that a target covers. One that is named outright may have any extension. */
export function filesOf({ base, matches }: Target, revision: Revision): string[] {
  return (revision.has(base) ? [base] : revision.list(base)).filter(matches);
}

export const mayBeAbsent = (target: Target): Target => ({ ...target, mayBeAbsent: true });
