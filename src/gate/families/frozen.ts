import { join } from "node:path";
import { compareDocuments } from "../../compat/documents.js";
import type { Side } from "../../compat/options.js";
import { jsonEqual } from "../../json/equal.js";
import { parseVersion } from "../../runtime/version.js";
import { displayName, entriesOf, repositoryOf } from "../../workspace/files/disk.js";
import { orNothing } from "../../workspace/files/file-error.js";
import { SCHEMA_EXTENSION } from "../../workspace/files/revision.js";
import { Commit } from "../../workspace/git/commit.js";
import { git, records } from "../../workspace/git/git.js";
import type { TypeFolder } from "../../workspace/layout.js";
import type { Lock, Release } from "../../workspace/lock/format.js";
import { SchemaFiles } from "../../workspace/schemas/schema-files.js";
import { LOCK_FILE } from "../../workspace/settings/project.js";
import { stemOf } from "../../workspace/version-name.js";
import { evidenceOf, problem } from "../problems.js";
import type { Problem } from "../report.js";
import { VersionedType } from "./versioned-type.js";

export function deletedReleases({ type, folder, versions, releases, retired }: TypeFolder): Problem[] {
  return releases
    .filter(({ version }) => !retired.has(version) && !versions.some((file) => file.version.text === version))
    .map(({ version }) => {
      const message = `${type} ${version} is released, but its file is gone.`;
      const fix = `Restore it, or run "schemaferry release ${type} --retire ${version} --reason TEXT".`;
      return problem("released-deleted", "error", join(folder, `${version}.json`), message, fix);
    });
}

/** Holds a type's files against its releases. None of this can be waived: retiring a version is the way out. */
export function frozenProblems(versioned: VersionedType): Problem[] {
  const { type, folder, versions, releases } = versioned.layout;
  const problems = deletedReleases(versioned.layout);
  for (const { version, path } of versions) {
    const digest = releases.find((release) => release.version === version.text)?.digest;
    if (digest !== undefined) {
      if (versioned.digest(path) !== digest) problems.push(...editProblems(versioned, version.text, path, digest));
    } else if (releases.length > 0) {
      const [message, fix] = [`${type} ${version.text} is not frozen yet.`, `Run "schemaferry release ${type}".`];
      problems.push(problem("version-unreleased", "warning", path, message, fix));
    }
  }
  for (const name of entriesOf(folder)) {
    if (!/^v?\d/i.test(name) || !SCHEMA_EXTENSION.test(name) || parseVersion(stemOf(name))) continue;
    const message = `"${stemOf(name)}" is not a version, so this file is held against none.`;
    problems.push(problem("version-misnamed", "warning", join(folder, name), message, "Rename it."));
  }
  return problems;
}

/** A file that has lost its digest passes only with a proof that it accepts and means what it did. */
function editProblems(versioned: VersionedType, version: string, path: string, digest: string): Problem[] {
  const edited = (what: string, more = ""): Problem => {
    const next = displayName(join(versioned.layout.folder, "next.json"));
    const fix = `Restore it and the files that it refers to, and make the change in ${next}.${more}`;
    return problem("released-edited", "error", path, `${versioned.type} ${version} is released, ${what}`, fix);
  };
  const original = asReleased(versioned, path, digest);
  if (original === undefined) {
    if (versioned.hadDigest(path, digest)) return [];
    const more = " An equivalent rewrite passes where git's history holds the release, which a shallow clone may not.";
    return [edited("and what it asserts was edited since.", more)];
  }
  const isSame = jsonEqual(original.document.value, versioned.side(path).document.value);
  if (isSame && versioned.hadDigest(path, digest)) return [];
  const { budget } = versioned.files.policyOf(path);
  const change = compareDocuments(original, versioned.side(path), { writers: "any", budget })
    .flatMap(({ changes }) => changes)
    .find(({ severity }) => severity !== "warning");
  return change ? [{ ...edited(`and was edited since. ${change.message}`), ...evidenceOf(change) }] : [];
}

/** A version's file as it was frozen, from the commit that put its digest into the lock file, if git has that. */
function asReleased(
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

/** A release that is dropped from the lock file, or given a new digest, would be free to change unseen. */
export function unlockedReleases(root: string, then: Lock, now: Lock): Problem[] {
  const lineOf = ({ released, version, digest }: Release): string => `${released}/${version}/${digest}`;
  const kept = new Set(now.releases.map(lineOf));
  const retired = new Set(now.retirements.map(({ retired, version }) => `${retired}/${version}`));
  return then.releases
    .filter((release) => !kept.has(lineOf(release)) && !retired.has(`${release.released}/${release.version}`))
    .map(({ released, version }) => {
      const message = `The release of ${released} ${version} is no longer in the lock file as it was at the merge base.`;
      return problem("release-unlocked", "error", join(root, LOCK_FILE), message, "Restore its line.");
    });
}
