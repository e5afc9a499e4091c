import { mayHoldSchema } from "../../workspace/files/revision.js";
import { holdsSchema } from "../../workspace/schemas/content.js";
import type { SchemaFiles } from "../../workspace/schemas/schema-files.js";
import { isDraft } from "../../workspace/version-name.js";
import { type Base, plainText } from "../base.js";
import type { Survey } from "../survey.js";
import { type Candidate, findMoves } from "./moves.js";

/** Which file of the merge base each of today's files continues. */
export interface Lineage {
  /** From today's path to the old one. A move may lead into the targets, or out of them. */
  origins: Map<string, string>;
  added: Set<string>;
  deleted: string[];
}

export function traceLineage(
  { schemas, unread, gone }: Pick<Survey, "schemas" | "unread" | "gone">,
  files: SchemaFiles,
  base: Base,
): Lineage {
  const { commit } = base;
  const origins = new Map<string, string>();
  const added = new Set<string>();
  for (const { path } of [...schemas, ...unread]) {
    if (commit.has(path)) origins.set(path, path);
    else added.add(path);
  }
  const deleted = new Set(gone);
  const move = (old: string, path: string): void => {
    origins.set(path, old);
    added.delete(path);
    deleted.delete(old);
  };

  // A file that cannot be compared is followed only where it is the same.
  const textIn = (revision: SchemaFiles, path: string): string => plainText(revision.content(path) as Buffer);
  const arrivals = new Map(unread.flatMap(({ path }) => (added.has(path) ? [[textIn(files, path), path]] : [])));
  for (const old of arrivals.size > 0 ? gone : []) {
    const path = arrivals.get(textIn(base.files, old));
    if (path !== undefined && added.has(path)) move(old, path);
  }

  const follow = (from: Iterable<string>, to: Iterable<string>): void => {
    const sources = [...from];
    commit.prefetch(sources);
    for (const [old, path] of findMoves(candidates(base.files, sources), candidates(files, [...to]))) move(old, path);
  };
  if (added.size > 0 && deleted.size > 0) follow(deleted, added);
  if (deleted.size > 0) {
    const isNew = (path: string): boolean => files.revision.has(path) && !commit.has(path) && !origins.has(path);
    follow(deleted, base.checkout.paths.filter(mayHoldSchema).filter(isNew));
  }
  if (added.size > 0) {
    const followed = new Set(origins.values());
    // A release turns `next` into a version, which is then held against the earlier versions and not against its draft.
    const isSource = (path: string): boolean => !followed.has(path) && !isDraft(path) && !files.revision.has(path);
    follow(commit.list(commit.top).filter(isSource), added);
  }
  return { origins, added, deleted: [...deleted] };
}

function candidates(files: SchemaFiles, paths: readonly string[]): Candidate[] {
  return paths.filter((path) => holdsSchema(files, path)).map((path) => ({ path, value: files.document(path).value }));
}
