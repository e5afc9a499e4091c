import { createHash } from "node:crypto";
import type { Side } from "../../compat/options.js";
import { jsonKey } from "../../json/equal.js";
import { type ExactValue, isJsonObject } from "../../json/value.js";
import { officialDialect } from "../../schema/detect-dialect.js";
import type { SchemaDocument } from "../../schema/document.js";
import type { DialectName } from "../../schema/options.js";
import { dialectOfDocument } from "../files/parse.js";

// A digest must come out the same for as long as the lock format lasts. So it is taken from the text as written rather
// than from compiled nodes, and these lists belong to the format: they do not follow the tables in schema/.

const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));

const PROSE = words("title description $comment");
const SETS = words("required enum type");
const HOLD_SCHEMAS = words(
  "additionalItems additionalProperties allOf anyOf contains else if items not oneOf prefixItems propertyNames then " +
    "unevaluatedItems unevaluatedProperties",
);
const NAME_SCHEMAS = words("$defs definitions dependencies dependentSchemas patternProperties properties");

/**
 * Covers a schema, the files that it refers to and the draft of each, which is `dialect` where a file names none.
 * It leaves out their layout, key order, prose and examples, and the ids at their roots.
 */
export function digestOf({ set, document }: Side, dialect?: DialectName): string {
  set.compile(document);
  set.definitions(document);
  const referenced = set.documents.filter((other) => other !== document && other.uri.startsWith("file:"));
  const textOf = (each: SchemaDocument): string => {
    const schema = essence(each.value as ExactValue);
    if (!isJsonObject(schema)) return jsonKey(schema);
    const { $schema, $id, id, ...rest } = schema;
    const isCustom = $schema !== undefined && officialDialect($schema) === undefined;
    return jsonKey({ ...rest, $schema: [dialectOfDocument(each, dialect).name, ...(isCustom ? [$schema] : [])] });
  };
  const texts = [textOf(document), ...referenced.map(textOf).sort()];
  return `sha256:${createHash("sha256").update(texts.join("\n")).digest("hex")}`;
}

function essence(schema: ExactValue): ExactValue {
  if (Array.isArray(schema)) return schema.map(essence);
  if (!isJsonObject(schema)) return schema;
  const kept = Object.entries(schema).filter(([keyword, value]) => !isDocumentation(keyword, value));
  return Object.fromEntries(kept.map(([keyword, value]) => [keyword, essenceUnder(keyword, value)]));
}

function isDocumentation(keyword: string, value: ExactValue): boolean {
  if (keyword === "examples") return Array.isArray(value);
  return keyword === "deprecated" ? typeof value === "boolean" : PROSE.has(keyword) && typeof value === "string";
}

function essenceUnder(keyword: string, value: ExactValue): ExactValue {
  if (HOLD_SCHEMAS.has(keyword)) return essence(value);
  if (SETS.has(keyword) && Array.isArray(value)) return value.map(jsonKey).sort();
  if (!NAME_SCHEMAS.has(keyword) || !isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, schema]) => [name, essence(schema)]));
}
