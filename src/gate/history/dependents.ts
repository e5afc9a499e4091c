import { recognize } from "../../compat/recognize.js";
import { jsonEqual } from "../../json/equal.js";
import { partOf } from "../../workspace/schemas/argument.js";
import { localPath, type SchemaFiles } from "../../workspace/schemas/schema-files.js";
import type { Base } from "../base.js";
import { isUntouched, type Selected } from "../survey.js";

/** The schemas that are the same as at the merge base, with every file that they refer to. */
export function findUnchanged(schemas: readonly Selected[], files: SchemaFiles, base: Base): Set<Selected> {
  const isRemapped = !jsonEqual(files.project.settings.resources ?? {}, base.files.project.settings.resources ?? {});
  const references = schemas
    .filter(({ path }) => base.commit.has(path) && isUntouched(path, files, base))
    .map((schema) => ({ schema, paths: referencedFiles(schema, files, isRemapped) }));
  base.commit.prefetch([...new Set(references.flatMap(({ paths }) => paths ?? []))]);
  const unchanged = references.filter(({ paths }) => paths?.every((path) => isUntouched(path, files, base)));
  return new Set(unchanged.map(({ schema }) => schema));
}

/** `undefined` where only a comparison can tell, as for the schemas inside a list of tools. */
function referencedFiles({ path, fragment }: Selected, files: SchemaFiles, isRemapped: boolean): string[] | undefined {
  const { value } = files.document(path);
  if (!refersOutside(value)) return [];
  if (isRemapped || (fragment === undefined && recognize(value) !== "schema")) return undefined;
  const { set, document, fragment: part } = partOf(files.side(path), fragment);
  set.compile(document, part);
  if (fragment === undefined) set.definitions(document);
  return set.documents.flatMap(({ uri }) => localPath(uri) ?? []);
}

function refersOutside(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(([key, member]) =>
    typeof member === "string" ? /^\$\w*ref$/i.test(key) && !member.startsWith("#") : refersOutside(member),
  );
}
