import { dirname } from "node:path";
import { displayName } from "../../workspace/files/disk.js";
import { Commit } from "../../workspace/git/commit.js";
import { resolveCommit } from "../../workspace/git/git.js";
import type { SchemaFiles } from "../../workspace/schemas/schema-files.js";
import { versionedName } from "../../workspace/version-name.js";
import { type Base, plainText } from "../base.js";
import type { VersionedType } from "../families/versioned-type.js";
import { problem } from "../problems.js";
import type { Problem } from "../report.js";

/** The new versions whose number the target branch has given to another schema since the merge base. */
export function takenNumbers(
  added: Iterable<string>,
  types: readonly VersionedType[],
  files: SchemaFiles,
  { commit: { top }, id, ref }: Base,
): Problem[] {
  const versions = [...added].flatMap((path) => versionedName(path) ?? []);
  const tipId = versions.length > 0 ? resolveCommit(top, ref) : id;
  if (tipId === id) return [];
  const tip = new Commit(top, tipId, ref);
  const theirs = (family: string): string[] =>
    tip.list(family.includes("*") ? dirname(dirname(family)) : dirname(family));
  return versions.flatMap(({ path, version, family }) => {
    const rival = theirs(family).find((other) => {
      const name = versionedName(other);
      return name?.family === family && name.version.text === version.text;
    });
    if (rival === undefined || plainText(tip.read(rival) as Buffer) === plainText(files.content(path) as Buffer))
      return [];
    const type = types.find(({ layout }) => layout.folder === family)?.type;
    const message = `${ref} has since given the number ${version.text} to another version of ${type ?? displayName(family)}.`;
    const fix = type ? `Run "schemaferry release ${type} --renumber ${ref}".` : "Give this file the next free number.";
    return problem("version-taken", "error", path, message, fix);
  });
}
