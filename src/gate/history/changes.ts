import { isDeepStrictEqual } from "node:util";
import type { Side } from "../../compat/options.js";
import { classifyInput } from "../../compat/recognize.js";
import { jsonKey } from "../../json/equal.js";
import { InputError } from "../../json/input-error.js";
import { parsePointer, valueAt } from "../../json/pointer.js";
import type { ExactValue } from "../../json/value.js";
import { SchemaError } from "../../schema/error.js";
import { displayName } from "../../workspace/files/disk.js";
import { orNothing } from "../../workspace/files/file-error.js";
import { notCheckedOut } from "../../workspace/git/commit.js";
import { fileScope } from "../../workspace/lock/scope.js";
import { partOf } from "../../workspace/schemas/argument.js";
import { filesIn, lookUp, type Reach, reachOf } from "../../workspace/schemas/references.js";
import type { SchemaFiles } from "../../workspace/schemas/schema-files.js";
import { memberAt } from "../../workspace/version-name.js";
import { type Context, isUntouched, plainText } from "../base.js";
import { type JudgedPair, judgePair, validateSide } from "../pair.js";
import { problem } from "../problems.js";
import type { Problem } from "../report.js";
import { notCompared, passedOver, type Selected, type Survey } from "../survey.js";
import type { Lineage } from "./lineage.js";

export interface Changes {
  pairs: JudgedPair[];
  problems: Problem[];
  unchanged: number;
  added: number;
}

/** Holds each file against its own state at the merge base. */
export function compareWithBase(
  found: Pick<Survey, "schemas" | "unread">,
  { origins, added, deleted }: Lineage,
  context: Context,
): Changes {
  const { files, base, waivers } = context;
  const paths = new Set([...found.schemas, ...found.unread].map(({ path }) => path));
  const movedOut = [...origins.keys()].filter((path) => !paths.has(path));
  const reaches = new Map([...paths, ...movedOut].map((path) => [path, reachOf(files, path)]));
  base.commit.prefetch([...new Set([...reaches.values()].flatMap(filesIn))], (path) => files.content(path));
  const changes: Changes = { pairs: [], problems: [], unchanged: 0, added: 0 };

  for (const schema of [...found.schemas, ...movedOut.map((path) => ({ path }))]) {
    const reach = reaches.get(schema.path) as Reach;
    if (isUnchanged(schema.path, reach, context)) {
      changes.unchanged++;
      if (reach.isDoubtful) changes.problems.push(...oldFaults(schema, context));
      continue;
    }
    const outcome = compareOne(schema, origins.get(schema.path), context);
    if (outcome === undefined) changes.added++;
    else if ("pair" in outcome) changes.pairs.push(outcome);
    else changes.problems.push(outcome);
  }

  for (const file of found.unread) {
    const { path } = file;
    // A new file breaks nothing, unless it is a new version of something.
    if (added.has(path) ? memberAt(path) === undefined : origins.get(path) !== path) continue;
    if (!isUnchanged(path, reaches.get(path) as Reach, context))
      changes.problems.push(notCompared(file, files, waivers));
  }

  for (const path of deleted) {
    const message = `This schema is gone, so nothing reads what was written under it. It is there in ${base.ref}.`;
    const fix = "Restore it, or accept this finding if nothing uses the schema.";
    const gone = problem("schema-deleted", "error", path, message, fix);
    changes.problems.push(waivers.apply(gone, fileScope(files.project.root, path)));
  }
  changes.problems.push(...unpinnedFiles(reaches, context));
  return changes;
}

function sideNow({ path, fragment }: Selected, { files, optionsNow }: Context): Side {
  return partOf(files.side(path, optionsNow(path)), fragment);
}

/** Gives nothing for a new schema, and a problem where the old one cannot be read. */
function compareOne(schema: Selected, origin: string | undefined, context: Context): JudgedPair | Problem | undefined {
  const { path, fragment } = schema;
  const { files, base, waivers, optionsThen } = context;
  const next = sideNow(schema, context);
  if (origin === undefined) return void validateSide(next);
  const scope = fileScope(files.project.root, origin, fragment);
  // What is a schema now was one before, however little it looked like one.
  const isSchema = classifyInput(next.document.value, true).kind === "schema";
  const sideThen = (then: SchemaFiles): Side => ({
    ...partOf(then.side(origin, optionsThen(origin)), fragment),
    isSchema,
  });

  let fault: SchemaError | undefined;
  for (const then of [base.files, base.mended]) {
    try {
      const old = sideThen(then);
      if (lacksPart(old)) return void validateSide(next);
      const pair = { old, next, scope, policy: files.policyOf(path), about: { file: next.document.name } };
      const { comparisons } = judgePair(pair, waivers);
      // Fresh sides let go of what was compiled, which thousands of pairs would otherwise hold to the end of the run.
      return { comparisons, pair: { ...pair, old: sideThen(then), next: sideNow(schema, context) } };
    } catch (error) {
      if (!(error instanceof SchemaError)) throw error;
      fault = error;
      // The fault is then the new schema's, or that of the two together.
      if (faultOf(() => sideThen(then)) === undefined) throw error;
    }
  }
  // An old fault in a file that was not edited is no reason to end the run.
  if (!isUntouched(path, files, base)) validateSide(next);
  const message = `Nothing is known about this change, since the old schema cannot be read: ${fault?.message}`;
  const found = problem("schema-unreadable", "unknown", path, message, "Review the change, and accept this finding.");
  const read = faultOf(() => next)
    ? [...reachOf(files, path).lookups.values()].map((it) => (it ? plainText(files.content(it) as Buffer) : ""))
    : [];
  return waivers.apply(found, scope, (fault as SchemaError).reason, ...read);
}

function faultOf(open: () => Side): InputError | undefined {
  try {
    return void validateSide(open());
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** What is wrong with an unchanged schema is worth a warning, unless it may lie in a submodule that did change. */
function oldFaults(schema: Selected, context: Context): Problem[] {
  const fault = faultOf(() => sideNow(schema, context));
  if (fault === undefined) return [];
  const bumped = context.base.commit.unavailableSubmodules().find(({ why }) => why === "bumped");
  if (bumped) throw notCheckedOut(bumped.path);
  return [passedOver(schema.path, fault)];
}

/** Where this cannot tell, as for an anchor, the comparison reports the old schema as unreadable. */
function lacksPart({ document, fragment = "" }: Side): boolean {
  const pointer = fragment.includes("%") ? undefined : parsePointer(fragment);
  return pointer !== undefined && valueAt(document.value, pointer) === undefined;
}

/**
 * Proves that a file means what it did at the merge base: it is the same, it is read under the same settings, and each
 * of its references leads to the same file, which is the same too.
 */
function isUnchanged(path: string, { lookups }: Reach, context: Context): boolean {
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
function unpinnedFiles(reaches: ReadonlyMap<string, Reach>, { files, base, waivers }: Context): Problem[] {
  const users = new Map<string, string>();
  for (const [entry, reach] of reaches) {
    for (const path of [entry, ...filesIn(reach)]) if (!users.has(path)) users.set(path, entry);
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
      const found = problem("reference-unpinned", "unknown", user, message, fix);
      return waivers.apply(found, fileScope(files.project.root, path), contentKey(path));
    })
    .filter(({ waiver }) => waiver === undefined);
}
