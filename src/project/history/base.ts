import { ancestorsOf, isFolder } from "../files/disk.js";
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
  const folder = ancestorsOf(targets[0]?.base ?? project.root).find(isFolder) as string;
  const { top, commit: id } = findMergeBase(folder, ref);
  const commit = new Commit(top, id, ref);
  const searched = targets.map(({ base }) => base);
  return { ref, id, commit, files: new SchemaFiles(project, commit, searched) };
}
