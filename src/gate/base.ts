import { join } from "node:path";
import { InputError } from "../json/input-error.js";
import { SchemaError } from "../schema/error.js";
import { isWithin, repositoryOf } from "../workspace/files/disk.js";
import { parseFile } from "../workspace/files/parse.js";
import { Commit } from "../workspace/git/commit.js";
import { findMergeBase } from "../workspace/git/merge-base.js";
import { SchemaFiles } from "../workspace/schemas/schema-files.js";
import type { Target } from "../workspace/schemas/selection.js";
import { type Project, SETTINGS_FILE } from "../workspace/settings/project.js";
import { readSettings } from "../workspace/settings/read.js";

/** The merge base with the revision that `--against` names. */
export interface Base {
  ref: string;
  id: string;
  commit: Commit;
  files: SchemaFiles;
}

export function openBase(project: Project, ref: string, targets: readonly Target[]): Base {
  const top = repositoryOf(targets[0]?.base ?? project.root);
  if (top === undefined) throw new InputError("--against needs a git repository, and the paths are in none.");
  const outsider = targets.find(({ base }) => !isWithin(top, base));
  if (outsider) throw new InputError(`--against reads one git repository, and ${outsider.text} is outside it.`);
  const id = findMergeBase(top, ref);
  const commit = new Commit(top, id, ref);
  const searched = targets.map(({ base }) => base);
  return { ref, id, commit, files: new SchemaFiles(withMappingsOf(commit, project), commit, searched) };
}

/** A URI that was mapped to another folder at the time meant the files there. */
function withMappingsOf(commit: Commit, project: Project): Project {
  const path = join(project.root, SETTINGS_FILE);
  const content = commit.read(path);
  if (content === undefined) return project;
  try {
    const { resources } = readSettings(parseFile(path, content));
    return {
      ...project,
      settings: { ...project.settings, resources: { ...project.settings.resources, ...resources } },
    };
  } catch (error) {
    // This change may be the one that mends the settings.
    if (error instanceof SchemaError) return project;
    throw error;
  }
}
