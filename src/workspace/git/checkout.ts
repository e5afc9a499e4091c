import { existsSync } from "node:fs";
import { ancestorsOf } from "../files/disk.js";
import { type Revision, workingTree } from "../files/revision.js";
import { Commit } from "./commit.js";
import { indexEntries } from "./entries.js";

/** The working tree of a repository. What a sparse checkout leaves off the disk is read from git's index. */
export interface Checkout extends Revision {
  leftOut: ReadonlySet<string>;
}

export function openCheckout(top: string): Checkout {
  const entries = indexEntries(top);
  const leftOut = new Set(
    [...entries].flatMap(([path, { isSkipped }]) => (isSkipped && !existsSync(path) ? path : [])),
  );
  if (leftOut.size === 0) return { ...workingTree, leftOut };
  const index = new Commit(top, entries, "");
  const isLeftOut = (path: string): boolean => ancestorsOf(path).some((ancestor) => leftOut.has(ancestor));
  const holderOf = (path: string): Revision => (isLeftOut(path) ? index : workingTree);
  return {
    ...workingTree,
    leftOut,
    has: (path) => holderOf(path).has(path),
    read: (path) => holderOf(path).read(path),
    list: (folder) => [...workingTree.list(folder), ...index.list(folder).filter(isLeftOut)].sort(),
    entries: (folder) => [...new Set([...workingTree.entries(folder), ...index.entries(folder)])].sort(),
    prefetch: (paths) => index.prefetch(paths.filter(isLeftOut)),
  };
}
