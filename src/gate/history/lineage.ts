import { existsSync } from "node:fs";
import { versionedFiles } from "../../workspace/git/commit.js";
import type { SchemaFiles } from "../../workspace/schemas/schema-files.js";
import { holdsSchema } from "../../workspace/schemas/selection.js";
import { isDraft } from "../../workspace/version-name.js";
import type { Base } from "../base.js";
import type { Survey } from "../survey.js";
import { type Candidate, findMoves } from "./moves.js";

/** Which file of the merge base each of today's files continues. */
export interface Lineage {
  /** From today's path to the old one. A move may lead into the targets, or out of them. */
  origins: Map<string, string>;
  added: Set<string>;
  deleted: string[];
}

export function traceLineage({ schemas, gone }: Omit<Survey, "problems">, files: SchemaFiles, base: Base): Lineage {
  const { commit } = base;
  const origins = new Map<string, string>();
  const added = new Set<string>();
  for (const { path } of schemas) {
    if (commit.has(path) && !holdsOtherData(base.files, files, path)) origins.set(path, path);
    else added.add(path);
  }
  const deleted = new Set(gone);

  const follow = (from: Iterable<string>, to: Iterable<string>): void => {
    const sources = [...from];
    commit.prefetch(sources);
    for (const [old, path] of findMoves(candidates(base.files, sources), candidates(files, [...to]))) {
      origins.set(path, old);
      added.delete(path);
      deleted.delete(old);
    }
  };
  if (added.size > 0 && deleted.size > 0) follow(deleted, added);
  if (deleted.size > 0) {
    follow(
      deleted,
      versionedFiles(commit.top).filter((path) => !commit.has(path) && !origins.has(path)),
    );
  }
  if (added.size > 0) {
    const followed = new Set(origins.values());
    // A release turns `next` into a version, which is then held against the earlier versions and not against its draft.
    const isSource = (path: string): boolean => !followed.has(path) && !isDraft(path) && !existsSync(path);
    follow(commit.list(commit.top).filter(isSource), added);
  }
  return { origins, added, deleted: [...deleted] };
}

function holdsOtherData(then: SchemaFiles, now: SchemaFiles, path: string): boolean {
  if (then.content(path)?.equals(now.content(path) as Buffer)) return false;
  return holdsSchema(then, path, true) === false && holdsSchema(now, path, true) === true;
}

function candidates(files: SchemaFiles, paths: readonly string[]): Candidate[] {
  return paths
    .filter((path) => holdsSchema(files, path) === true)
    .map((path) => ({ path, value: files.document(path).value }));
}
