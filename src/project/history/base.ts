import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../json/input-error.js";
import { ancestorsOf, isWithin } from "../files/disk.js";
import { SchemaFiles } from "../files/schema-files.js";
import type { Target } from "../files/selection.js";
import { Commit } from "../git/commit.js";
import { findMergeBase } from "../git/merge-base.js";
import type { Project } from "../settings/project.js";

/** The merge base with the revision that `--against` names. */
export interface Base {
  ref: string;
  id: string;
  commit: Commit;
  files: SchemaFiles;
}

export function openBase(project: Project, ref: string, targets: readonly Target[]): Base {
  const top = ancestorsOf(targets[0]?.base ?? project.root).find((folder) => existsSync(join(folder, ".git")));
  if (top === undefined)
    throw new InputError(`--against needs a git repository, and "${targets[0]?.text}" is in none.`);
  const outsider = targets.find(({ base }) => !isWithin(top, base));
  if (outsider)
    throw new InputError(`--against needs all paths in one git repository, but "${outsider.text}" is outside.`);
  const id = findMergeBase(top, ref);
  const commit = new Commit(top, id, ref);
  const searched = targets.map(({ base }) => base);
  return { ref, id, commit, files: new SchemaFiles(project, commit, searched) };
}
