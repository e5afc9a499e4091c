import { childAt, type Segment } from "../json/pointer.js";
import { isJsonObject } from "../json/value.js";
import { officialDialect } from "../schema/detect-dialect.js";
import { DIALECTS } from "../schema/dialects.js";
import { TYPE_BY_NAME } from "../schema/types.js";

export type DocumentKind = "schema" | "tools" | "task";

/** Every keyword that is more than an annotation in some draft. */
export const KEYWORD_NAMES: ReadonlySet<string> = new Set(
  [...DIALECTS.values()].flatMap(({ keywords }) => [...keywords.keys()]),
);
const ANNOTATIONS = new Set([
  "$id",
  "$comment",
  "$anchor",
  "title",
  "description",
  "default",
  "examples",
  "deprecated",
]);
const SCHEMA_MAPS = ["properties", "patternProperties", "$defs", "definitions"];
const SCHEMA_LISTS = ["allOf", "anyOf", "oneOf"];

/** What a parsed file holds, or `undefined` if there is no schema in it. A bundle of definitions is a `schema`. */
export function recognize(value: unknown): DocumentKind | undefined {
  if (typeof value === "boolean") return "schema";
  if (toolListIn(value)) return "tools";
  if (!isJsonObject(value)) return undefined;
  if (isSchemaShaped(value.inputSchema)) return "task";
  return officialDialect(value.$schema) || hasOnlyKeywords(value) || hasSchemaStructure(value) ? "schema" : undefined;
}

/** The steps to the tools of a `tools/list` response, of its result, or of the bare list. */
export function toolListIn(value: unknown): Segment[] | undefined {
  return [["result", "tools"], ["tools"], []].find((steps) => {
    const tools = steps.reduce(childAt, value);
    if (!Array.isArray(tools)) return false;
    if (tools.length > 0) return tools.some((tool) => childAt(tool, "inputSchema") !== undefined);
    // An empty list is a server that lost its tools only where nothing else says what the file is.
    return (
      steps.length > 0 &&
      Object.keys(value as object).every((key) => ["jsonrpc", "id", "result", "tools", "_meta"].includes(key))
    );
  });
}

/** Whether an object is no schema itself, but has schemas for members, as `definitions/v2` does in some bundles. */
export function isGroupOfSchemas(value: Record<string, unknown>): boolean {
  return (
    !hasOnlyKeywords(value) &&
    Object.entries(value).every(([key, member]) => !KEYWORD_NAMES.has(key) && isSchemaShaped(member)) &&
    Object.values(value).some((member) => isJsonObject(member) && hasSchemaStructure(member))
  );
}

function isSchemaShaped(value: unknown): boolean {
  return typeof value === "boolean" || isJsonObject(value);
}

/** Even with a wrong value, so that a misspelt type is an invalid schema and not a file to pass over. */
function hasOnlyKeywords(value: Record<string, unknown>): boolean {
  const isManifest =
    value.type === "module" ||
    value.type === "commonjs" ||
    Object.values(value.dependencies ?? {}).some((entry) => typeof entry === "string");
  return (
    !isManifest &&
    Object.keys(value).every((key) => KEYWORD_NAMES.has(key) || ANNOTATIONS.has(key) || key.startsWith("x-"))
  );
}

function hasSchemaStructure(value: Record<string, unknown>): boolean {
  const types = [value.type].flat();
  const holdsSchemas = (members: unknown[]): boolean => members.length > 0 && members.every(isSchemaShaped);
  return (
    (types.length > 0 && types.every((type) => TYPE_BY_NAME.has(type as string))) ||
    typeof value.$ref === "string" ||
    Array.isArray(value.enum) ||
    SCHEMA_MAPS.some((key) => isJsonObject(value[key]) && holdsSchemas(Object.values(value[key]))) ||
    SCHEMA_LISTS.some((key) => Array.isArray(value[key]) && holdsSchemas(value[key]))
  );
}
