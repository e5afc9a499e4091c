import { basename } from "node:path";
import { oncePer } from "../../collections/once.js";
import { classifyInput } from "../../compat/recognize.js";
import type { SchemaDocument } from "../../schema/document.js";
import { SchemaError } from "../../schema/error.js";
import { MAX_JSON_BYTES } from "../../schema/text/limits.js";
import { pathFrom } from "../files/disk.js";
import { lfsObjectOf } from "../files/lfs.js";
import { SCHEMA_EXTENSION } from "../files/revision.js";
import type { SchemaFiles } from "./schema-files.js";

/**
 * What a file holds, for the gate:
 * - `document`: a schema, or anything else that `diff` compares;
 * - `data`: no schema, or there is no such file;
 * - `unread`: schemas that cannot be compared, so that a change to it never passes unseen;
 * - `broken`: it was meant as a schema, and does not parse.
 */
export type Content =
  | { kind: "document" | "data" }
  | { kind: "unread"; noun: string; pointer?: string | undefined }
  | { kind: "broken"; error: SchemaError };

export const LFS_POINTER = "a Git LFS pointer, and not the file that it stands for";

/** A JSON object, or a keyword at the top level of YAML. */
const SCHEMA_START = /^\W?\s*\{\s*["}]|(?:^|\n)(?:\$\w+|properties|type):/;
/** A keyword at any depth, in JSON, YAML or their relatives. */
const SCHEMA_TRACE =
  /json-schema\.org|(?:^|[\s{,"'])(?:(?:properties|enum|\$ref|\$defs|(?:all|any|one)Of)["']?\s*:|type["']?\s*:\s*["']?(?:object|array|string|integer|number|boolean)\b)/;

/** `isNamed` says that the user named this very file. */
export function contentOf(files: SchemaFiles, path: string, isNamed = false): Content {
  const bytes = files.content(path);
  if (bytes === undefined) return { kind: "data" };
  const hasExtension = isNamed || SCHEMA_EXTENSION.test(path);
  if (hasExtension && lfsObjectOf(bytes)) return { kind: "unread", noun: LFS_POINTER };
  const shows = (pattern: RegExp): boolean => pattern.test(roughText(bytes));
  if (!hasExtension && (shows(/^#!/) || !(shows(SCHEMA_START) || shows(SCHEMA_TRACE)))) return { kind: "data" };
  try {
    const found = isNamed ? classifyInput(files.document(path).value, true) : classOf(files.document(path));
    if (found.kind === "unread") return found;
    return { kind: found.kind === "data" ? "data" : "document" };
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    const isJson = /\.json$/i.test(path);
    const mayHaveComments = /\.json[c5]$/i.test(path) || (isJson && isToolConfiguration(files, path));
    if (isNamed || (!mayHaveComments && (isJson || SCHEMA_START.test(head(bytes).toString())))) {
      return { kind: "broken", error };
    }
    const noun = `what looks like a schema, in text that does not parse (${error.reason})`;
    return shows(SCHEMA_TRACE) ? { kind: "unread", noun } : { kind: "data" };
  }
}

export function holdsApi(files: SchemaFiles, path: string): boolean {
  return holdsSchema(files, path) && API_KINDS.includes(classOf(files.document(path)).kind);
}

const API_KINDS: readonly string[] = ["openapi", "asyncapi"];

export function holdsSchema(files: SchemaFiles, path: string, isNamed = false): boolean {
  return contentOf(files, path, isNamed).kind === "document";
}

/** The gate asks about one file several times. */
const classOf = oncePer((document: SchemaDocument) => classifyInput(document.value));

const head = (bytes: Buffer): Buffer => bytes.subarray(0, MAX_JSON_BYTES);

/** Enough to see ASCII keywords in, whatever the encoding is. */
function roughText(bytes: Buffer): string {
  return head(bytes).toString().replaceAll("\0", "");
}

/** These are called JSON, and often have comments. */
function isToolConfiguration({ project }: SchemaFiles, path: string): boolean {
  return /^[tj]sconfig\b/.test(basename(path)) || /(?:^|\/)\.[^./]/.test(pathFrom(project.root, path));
}
