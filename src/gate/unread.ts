import { hash } from "node:crypto";
import { displayName } from "../workspace/files/disk.js";
import { fileScope } from "../workspace/lock/scope.js";
import { reachOf } from "../workspace/schemas/references.js";
import type { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { plainText } from "./base.js";
import { problem } from "./problems.js";
import type { Problem } from "./report.js";
import { remedyFor, type Unread } from "./survey.js";
import type { Waivers } from "./waivers.js";

/** A file that should be compared and cannot be. A waiver covers this very content, with all that it refers to. */
export function notCompared(file: Unread, files: SchemaFiles, waivers: Waivers): Problem {
  const { path, noun } = file;
  const message = `This file holds ${noun}, so nothing is known about its change.`;
  const fix = `Review the change, and accept this finding. Or: ${remedyFor(file)}`;
  const read = [path, ...reachOf(files, path).lookups.values()].flatMap((each) => (each && files.content(each)) || []);
  const digests = read.map((content) => hash("sha256", plainText(content)));
  const found = problem("file-not-compared", "unknown", displayName(path), message, fix);
  return waivers.apply(found, fileScope(files.project.root, path), ...digests);
}

/** With no revision, a file with no other version is held against nothing, but it could not even be read. */
export function notRead(file: Unread): Problem {
  const message = `This file holds ${file.noun}, so it was not read.`;
  return problem("file-not-compared", "warning", displayName(file.path), message, remedyFor(file));
}
