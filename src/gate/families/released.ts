import { join } from "node:path";
import type { Side } from "../../compat/options.js";
import { repositoryOf } from "../../workspace/files/disk.js";
import { orNothing } from "../../workspace/files/file-error.js";
import { Commit } from "../../workspace/git/commit.js";
import { git, records } from "../../workspace/git/git.js";
import { SchemaFiles } from "../../workspace/schemas/schema-files.js";
import { LOCK_FILE } from "../../workspace/settings/project.js";
import { VersionedType } from "./versioned-type.js";

/** A version's file as it was frozen, from the commit that put its digest into the lock file, if git has that. */
export function asReleased(
  { layout, migration, files: { project } }: VersionedType,
  path: string,
  digest: string,
): Side | undefined {
  const top = repositoryOf(project.root);
  if (top === undefined) return undefined;
  const search = ["log", "-z", "--format=%H", "--no-show-signature", `-S${digest}`];
  // With no git, no commit or no readable schema there is nothing to prove an edit against, and it fails.
  return orNothing(() => {
    for (const id of records(git(top, [...search, "--", join(project.root, LOCK_FILE)]))) {
      const commit = new Commit(top, id, id.slice(0, 7));
      const then = new VersionedType(layout, migration, new SchemaFiles(project, commit));
      if (commit.has(path) && (then.digest(path) === digest || then.hadDigest(path, digest))) return then.side(path);
    }
    return undefined;
  });
}
