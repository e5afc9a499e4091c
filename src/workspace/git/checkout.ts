import { existsSync } from "node:fs";
import { join } from "node:path";
import { ancestorsOf } from "../files/disk.js";
import { type Revision, workingTree } from "../files/revision.js";
import { Commit } from "./commit.js";
import { readIndex } from "./entries.js";
import { git, records } from "./git.js";

/** The working tree of a repository. What a sparse checkout leaves off the disk is read from git's index. */
export interface Checkout extends Revision {
  leftOut: ReadonlySet<string>;
  /** Every file that is committed, staged or waiting to be added. */
  paths: string[];
  /** The files that differ from a commit's, with the new and the deleted ones. */
  changedSince(commit: string): string[];
}

export function openCheckout(top: string): Checkout {
  const { entries, untracked } = readIndex(top);
  const leftOut = new Set<string>();
  for (const [path, { isSkipped }] of entries) if (isSkipped && !existsSync(path)) leftOut.add(path);
  const changedSince = (commit: string): string[] => {
    const names = records(git(top, ["diff", "-z", "--name-only", "--no-renames", "--ignore-submodules", commit, "--"]));
    return [...names.map((name) => join(top, name)), ...untracked];
  };
  const checkout = { ...workingTree, leftOut, paths: [...entries.keys(), ...untracked], changedSince };
  if (leftOut.size === 0) return checkout;
  const index = new Commit(top, entries, "");
  const isLeftOut = (path: string): boolean => ancestorsOf(path).some((ancestor) => leftOut.has(ancestor));
  const holderOf = (path: string): Revision => (isLeftOut(path) ? index : workingTree);
  return {
    ...checkout,
    has: (path) => holderOf(path).has(path),
    read: (path) => holderOf(path).read(path),
    list: (folder) => [...workingTree.list(folder), ...index.list(folder).filter(isLeftOut)].sort(),
    entries: (folder) => [...new Set([...workingTree.entries(folder), ...index.entries(folder)])].sort(),
    prefetch: (paths) => index.prefetch(paths.filter(isLeftOut)),
  };
}
