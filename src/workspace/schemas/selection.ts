import { basename } from "node:path";
import { recognize } from "../../compat/recognize.js";
import { SchemaError } from "../../schema/error.js";
import { pathFrom } from "../files/disk.js";
import { type Revision, SCHEMA_EXTENSION } from "../files/revision.js";
import { baseOf, matcherFor, type PathTest } from "../settings/globs.js";
import { type Project, SETTINGS_FILE } from "../settings/project.js";
import { splitArgument } from "./argument.js";
import type { SchemaFiles } from "./schema-files.js";

/** A JSON object, or a keyword at the top level of YAML. */
const SCHEMA_START = /^\W?\s*\{\s*["}]|(?:^|\n)(?:\$\w+|properties|type):/;

/** A file, a folder or a glob that was asked for. */
export interface Target {
  /** As it was typed. */
  text: string;
  /** The file or folder that holds all that it matches. */
  base: string;
  matches: PathTest;
  fragment?: string | undefined;
  /** Set where its absence is a finding rather than a mistyped path. */
  mayBeAbsent?: boolean;
}

export function targetOf(text: string, folder: string): Target {
  const { path, fragment } = splitArgument(text);
  return { text, base: baseOf(path, folder), matches: matcherFor([path], folder), fragment };
}

/** Tests for the files that are never gated: the settings' exclusions, and the project's own files. */
export function exclusionsOf({ root, settings }: Project): PathTest {
  return matcherFor([...(settings.exclude ?? []), SETTINGS_FILE, "compat-fixtures"], root);
}

/** The files of a revision that a target covers. One that is named outright may have any extension. */
export function filesOf({ base, matches }: Target, revision: Revision): string[] {
  return (revision.has(base) ? [base] : revision.list(base)).filter(matches);
}

/**
 * Whether a file holds what `diff` compares. A file that cannot be parsed gives its error if it may have been meant as
 * a schema, for to pass over it would be to gate nothing.
 */
export function holdsSchema(files: SchemaFiles, path: string, isNamed = false): boolean | SchemaError {
  const content = files.content(path);
  if (content === undefined) return false;
  const startsLikeSchema = (): boolean => SCHEMA_START.test(content.toString());
  if (!isNamed && !SCHEMA_EXTENSION.test(path) && !startsLikeSchema()) return false;
  try {
    return recognize(files.document(path).value) !== undefined;
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    if (isNamed) return error;
    if (/\.json$/i.test(path)) return !isToolConfiguration(pathFrom(files.project.root, path)) && error;
    return startsLikeSchema() && error;
  }
}

/** These are called JSON, and often have comments. */
function isToolConfiguration(path: string): boolean {
  return /^[tj]sconfig\b/.test(basename(path)) || /(?:^|\/)\.[^./]/.test(path);
}
