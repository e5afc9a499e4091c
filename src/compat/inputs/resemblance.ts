import { isJsonObject } from "../../json/value.js";
import { officialDialect } from "../../schema/detect-dialect.js";
import { DIALECTS } from "../../schema/dialects.js";
import { TYPE_BY_NAME } from "../../schema/types.js";

// How much a parsed value looks like a schema. Nothing here compiles it, so a schema with a mistake still counts.

type Members = Record<string, unknown>;

/** Every keyword that is more than an annotation in some draft. */
const KEYWORD_NAMES: ReadonlySet<string> = new Set(
  [...DIALECTS.values()].flatMap(({ keywords }) => [...keywords.keys()]),
);
const ANNOTATIONS = new Set([
  ...["title", "description", "default", "example", "examples", "deprecated", "readOnly", "writeOnly", "nullable"],
  ...["contentEncoding", "contentMediaType", "contentSchema"],
]);
const SCHEMA_MAPS = ["properties", "patternProperties", "$defs", "definitions"];
const SCHEMA_LISTS = ["allOf", "anyOf", "oneOf"];

export function isSchemaShaped(value: unknown): boolean {
  return typeof value === "boolean" || isJsonObject(value);
}

/** A keyword, an annotation or an extension. `$schema` is none, since data files point to their schema with it. */
export function isSchemaKey(key: string): boolean {
  return KEYWORD_NAMES.has(key) || ANNOTATIONS.has(key) || (/^(?:x-|\$)/.test(key) && key !== "$schema");
}

/** Whether a whole file reads as a schema. A wrong value counts, so that a misspelt type is an error and not data. */
export function looksLikeSchema(value: Members): boolean {
  return (
    officialDialect(value.$schema) !== undefined || Object.keys(value).every(isSchemaKey) || hasSchemaStructure(value)
  );
}

/** Whether an object that someone calls a schema could be one: it has a keyword, and no `type` from another world. */
export function couldBeSchema(value: Members): boolean {
  return (value.type === undefined || hasJsonType(value)) && Object.keys(value).some((key) => KEYWORD_NAMES.has(key));
}

/** Whether a value is a schema even where none is expected. A lone `type` is not enough: settings have those too. */
export function isPlainlySchema(value: unknown): boolean {
  if (!isJsonObject(value)) return false;
  if (officialDialect(value.$schema)) return true;
  if (value.type !== undefined && !hasJsonType(value)) return false;
  const members = [
    ...SCHEMA_MAPS.flatMap((key) => (isJsonObject(value[key]) ? Object.values(value[key]) : [])),
    ...SCHEMA_LISTS.flatMap((key) => (Array.isArray(value[key]) ? value[key] : [])),
    ...(value.type === "array" && value.items !== undefined ? [value.items] : []),
  ];
  const hasKeyword = (member: unknown): boolean => isJsonObject(member) && couldBeSchema(member);
  return members.every(isSchemaShaped) && members.some(hasKeyword);
}

/** Whether an object is no schema itself, but has schemas for members, as `definitions/v2` does in some bundles. */
export function isGroupOfSchemas(value: Members): boolean {
  const members = Object.values(value);
  return (
    !Object.keys(value).every(isSchemaKey) &&
    !hasSchemaStructure(value) &&
    members.every(isSchemaShaped) &&
    members.some((member) => isJsonObject(member) && hasSchemaStructure(member))
  );
}

export function hasSchemaStructure(value: Members): boolean {
  const holdsSchemas = (members: unknown[]): boolean => members.length > 0 && members.every(isSchemaShaped);
  const { required } = value;
  return (
    hasJsonType(value) ||
    typeof value.$ref === "string" ||
    Array.isArray(value.enum) ||
    (Array.isArray(required) && required.length > 0 && required.every((name) => typeof name === "string")) ||
    SCHEMA_MAPS.some((key) => isJsonObject(value[key]) && holdsSchemas(Object.values(value[key]))) ||
    SCHEMA_LISTS.some((key) => Array.isArray(value[key]) && holdsSchemas(value[key]))
  );
}

function hasJsonType({ type }: Members): boolean {
  const types = Array.isArray(type) ? type : [type];
  return types.length > 0 && types.every((name) => TYPE_BY_NAME.has(name as string));
}
