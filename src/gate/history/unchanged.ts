import { isDeepStrictEqual } from "node:util";
import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import { displayName } from "../../workspace/files/disk.js";
import { orNothing } from "../../workspace/files/file-error.js";
import { fileScope } from "../../workspace/lock/scope.js";
import { lookUp, type Reach } from "../../workspace/schemas/references.js";
import { isUntouched, plainText } from "../base.js";
import { problem } from "../problems.js";
import type { Problem } from "../report.js";
import type { Context } from "./context.js";

/**
 * Proves that a file means what it did at the merge base: it is the same, it is read under the same settings, and each
 * of its references leads to the same file, which is the same too.
 */
export function isUnchanged(path: string, { lookups }: Reach, context: Context): boolean {
  const { files, base, optionsNow, optionsThen } = context;
  return (
    base.commit.has(path) &&
    isUntouched(path, files, base) &&
    isDeepStrictEqual(files.readingOf(path, optionsNow(path)), base.files.readingOf(path, optionsThen(path))) &&
    [...lookups].every(
      ([uri, found]) => lookUp(base.files, uri, path) === found && (!found || isUntouched(found, files, base)),
    )
  );
}

/**
 * A file that no revision holds, such as one of an installed package, would seem the same in both. So its content goes
 * into a fingerprint, and the waiver of that in the lock file says which content was reviewed.
 */
export function unpinnedFiles(reaches: ReadonlyMap<string, Reach>, { files, base, waivers }: Context): Problem[] {
  const users = new Map<string, string>();
  for (const [entry, { lookups }] of reaches) {
    for (const path of [entry, ...lookups.values()]) if (path && !users.has(path)) users.set(path, entry);
  }
  const contentKey = (path: string): string =>
    orNothing(() => jsonKey(files.document(path).value as ExactValue)) ?? plainText(files.content(path) as Buffer);
  return [...users]
    .filter(([path]) => base.commit.isOnlyOnDisk(path))
    .map(([path, user]) => {
      const message =
        `This schema reads ${displayName(path)}, which git does not hold. The lock file has no digest of its present ` +
        "content, so it may have changed.";
      const fix = "Review that file, and accept this finding to record its digest. Or commit a copy of it.";
      const found = problem("reference-unpinned", "unknown", displayName(user), message, fix);
      return waivers.apply(found, fileScope(files.project.root, path), contentKey(path));
    })
    .filter(({ waiver }) => waiver === undefined);
}
