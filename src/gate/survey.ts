import { hash } from "node:crypto";
import { InputError } from "../json/input-error.js";
import type { SchemaError } from "../schema/error.js";
import { displayName, isFolder } from "../workspace/files/disk.js";
import { fileScope } from "../workspace/lock/scope.js";
import { type Content, contentOf, holdsApi, holdsSchema, LFS_POINTER } from "../workspace/schemas/content.js";
import { filesIn, reachOf } from "../workspace/schemas/references.js";
import type { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { exclusionsOf, filesOf, type Target } from "../workspace/schemas/selection.js";
import { type Base, isUntouched, plainText } from "./base.js";
import { problem } from "./problems.js";
import type { Problem } from "./report.js";
import type { Waivers } from "./waivers.js";

export interface Selected {
  path: string;
  fragment?: string | undefined;
}

/** A file that holds schemas which cannot be compared. */
export type Unread = Extract<Content, { kind: "unread" }> & { path: string };

/** What the targets cover. */
export interface Survey {
  /** In the working tree. */
  schemas: Selected[];
  unread: Unread[];
  /** Files that held schemas at the merge base, read or not, and no longer do. */
  gone: string[];
  /** Files that are compared as part of an API description, and not by themselves. */
  parts: ReadonlySet<string>;
  problems: Problem[];
}

export function survey(targets: readonly Target[], files: SchemaFiles, base: Base | undefined): Survey {
  const isExcluded = exclusionsOf(files.project);
  const schemas = new Map<string, Selected>();
  const unread = new Map<string, Unread>();
  const gone = new Set<string>();
  const problems = new Map<string, Problem>();

  for (const target of targets) {
    const { fragment } = target;
    const present = filesOf(target, files.revision);
    const former = base ? filesOf(target, base.commit) : [];
    if (present.length + former.length === 0 && !isFolder(target.base) && !target.mayBeAbsent) {
      throw new InputError(`Cannot read ${target.text}: no such file or folder`);
    }
    files.revision.prefetch?.(present.filter((path) => !isExcluded(path)));
    base?.commit.prefetch(
      former.filter((path) => !isExcluded(path)),
      (path) => files.content(path),
    );

    for (const path of new Set([...present, ...former])) {
      if (isExcluded(path)) continue;
      const isNamed = path === target.base;
      const wasThere = base?.commit.has(path) === true;
      if (!wasThere && base?.commit.isUnversioned(path)) {
        if (isNamed) throw new InputError(`Git ignores ${target.text}, so no revision holds it. Commit it to gate it.`);
        continue;
      }
      const isPart = fragment !== undefined && files.revision.has(path);
      const content: Content = isPart ? { kind: "document" } : contentOf(files, path, isNamed);
      const isAsBefore = (): boolean => base !== undefined && wasThere && isUntouched(path, files, base);
      if (content.kind === "document") schemas.set(`${path}#${fragment ?? ""}`, { path, fragment });
      else if (content.kind === "unread") {
        if (isNamed && !(content.noun === LFS_POINTER && isAsBefore())) throw cannotCompare({ ...content, path });
        unread.set(path, { ...content, path });
      } else if (content.kind === "broken") {
        if (isNamed || !isAsBefore()) throw content.error;
        problems.set(path, passedOver(path, content.error));
      } else if (base && wasThere && !isAsBefore()) {
        const { kind } = contentOf(base.files, path, isNamed);
        // What was a schema still is one, on less evidence than a stranger needs.
        if (kind === "document" && holdsSchema(files, path, true)) schemas.set(`${path}#`, { path });
        else if (kind === "document" || kind === "unread") gone.add(path);
      }
    }
  }
  // Whoever names a schema within a file has said which part of it to gate.
  for (const { path } of schemas.values()) unread.delete(path);
  const parts = partsOfApis([...new Set([...schemas.values()].map(({ path }) => path)), ...gone], files, base);
  for (const { base: named } of targets) parts.delete(named);
  return {
    schemas: [...schemas.values()].filter(({ path }) => !parts.has(path)),
    unread: [...unread.values()].filter(({ path }) => !parts.has(path)),
    gone: [...gone].filter((path) => !parts.has(path)),
    parts,
    problems: [...problems.values()],
  };
}

/**
 * The files that these API descriptions refer to, but for schemas that stand by themselves with a `$schema`. A file of
 * the merge base must have been a part there, or else nothing holds it against its old state.
 */
function partsOfApis(paths: readonly string[], files: SchemaFiles, base: Base | undefined): Set<string> {
  const partsIn = (revision: SchemaFiles, entries: readonly string[]): string[] =>
    entries
      .filter((path) => holdsApi(revision, path))
      .flatMap((path) => filesIn(reachOf(revision, path)))
      .filter((part) => !holdsApi(revision, part) && !revision.content(part)?.includes("json-schema.org"));
  const present = partsIn(files, paths);
  if (base === undefined) return new Set(present);
  const entries = paths.filter((path) => !isUntouched(path, files, base) || holdsApi(files, path));
  return new Set([...present.filter((part) => !base.commit.has(part)), ...partsIn(base.files, entries)]);
}

/** What to do about a file that cannot be compared as a whole. */
export function remedyFor({ path, noun, pointer }: Unread): string {
  if (noun === LFS_POINTER) return 'Run "git lfs pull".';
  if (pointer === undefined) return "Keep its schemas in JSON or YAML files of their own, or exclude it.";
  return `Name each schema in it as a path, such as ${displayName(path)}#${pointer}, or exclude the file.`;
}

export function cannotCompare(file: Unread): InputError {
  return new InputError(`${displayName(file.path)} holds ${file.noun}, which cannot be compared. ${remedyFor(file)}`);
}

/** For a schema that cannot be read, and that this change did not touch. */
export function passedOver(path: string, error: InputError | SchemaError): Problem {
  const message = `Passed over, since it is the same as at the merge base: ${error.message}`;
  const fix = /no schema is known/.test(error.message)
    ? 'Map the reference to a file under "resources" in schemaferry.json, or exclude this one.'
    : "Mend the file, or exclude it.";
  return problem("schema-unreadable", "warning", path, message, fix);
}

/** A file that should be compared and cannot be. A waiver covers this very content, with all that it refers to. */
export function notCompared(file: Unread, files: SchemaFiles, waivers: Waivers): Problem {
  const { path, noun } = file;
  const message = `This file holds ${noun}, so nothing is known about its change.`;
  const fix = `Review the change, and accept this finding. Or: ${remedyFor(file)}`;
  const read = [path, ...filesIn(reachOf(files, path))].flatMap((each) => files.content(each) ?? []);
  const digests = read.map((content) => hash("sha256", plainText(content)));
  const found = problem("file-not-compared", "unknown", path, message, fix);
  return waivers.apply(found, fileScope(files.project.root, path), ...digests);
}
