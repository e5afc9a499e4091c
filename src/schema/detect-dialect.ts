import { InputError } from "../json/input-error.js";
import { isJsonObject } from "../json/value.js";
import { DIALECT_NAMES, DIALECTS, type Dialect, dialectOf, type Vocabulary } from "./dialects.js";
import { SchemaError } from "./error.js";
import { officialName } from "./meta-schemas.js";
import { locationOf, type Place } from "./node.js";
import type { DraftName } from "./options.js";

const BY_URI = new Map(
  [...DIALECTS.values()].flatMap((dialect) => [dialect.uri, officialName(dialect.uri)].map((uri) => [uri, dialect])),
);

/** From 3.1 on, OpenAPI's dialect is 2020-12 with a few more annotations. */
const OPENAPI_3_1_ON = /^https:\/\/spec\.openapis\.org\/oas\/3\.[12]\/dialect\//;

/** The official vocabularies, by the end of their URI, and the rows of the keyword table that each turns on. */
const VOCABULARIES = new Map<string, Vocabulary[]>([
  ["2019-09/vocab/core", []],
  ["2019-09/vocab/applicator", ["applicator", "unevaluated"]],
  ["2019-09/vocab/validation", ["validation"]],
  ["2019-09/vocab/format", ["format"]],
  ["2019-09/vocab/meta-data", []],
  ["2019-09/vocab/content", []],
  ["2020-12/vocab/core", []],
  ["2020-12/vocab/applicator", ["applicator"]],
  ["2020-12/vocab/unevaluated", ["unevaluated"]],
  ["2020-12/vocab/validation", ["validation"]],
  ["2020-12/vocab/format-annotation", ["format"]],
  ["2020-12/vocab/format-assertion", ["format"]],
  ["2020-12/vocab/meta-data", []],
  ["2020-12/vocab/content", []],
]);

export function officialDialect(uri: unknown): Dialect | undefined {
  return typeof uri === "string" ? (BY_URI.get(uri) ?? BY_URI.get(officialName(uri))) : undefined;
}

/** An official dialect, or OpenAPI's. */
export function knownDialect(uri: unknown): Dialect | undefined {
  return typeof uri === "string" && OPENAPI_3_1_ON.test(uri) ? DIALECTS.get("2020-12") : officialDialect(uri);
}

export function dialectNamed(name: string): Dialect {
  const dialect = DIALECTS.get(name) ?? officialDialect(name);
  if (dialect !== undefined) return dialect;
  throw new InputError(`Unknown dialect ${JSON.stringify(name)}. Use one of ${DIALECT_NAMES.join(", ")}.`);
}

/** The dialect that a `$schema` names: a draft, a custom meta-schema that is at hand, or else the user's choice. */
export function detectDialect(
  uri: unknown,
  place: Place,
  metaSchemaAt: (uri: string) => unknown,
  chosen: Dialect | undefined,
  keyword = "$schema",
): Dialect {
  const fail = (reason: string): SchemaError => new SchemaError(locationOf(place, keyword), reason);
  if (typeof uri !== "string") throw fail(`"${keyword}" must be a string`);
  const dialect = knownDialect(uri) ?? customDialect(metaSchemaAt(uri), fail) ?? chosen;
  if (dialect !== undefined) return dialect;
  throw fail(
    `unknown ${keyword} ${JSON.stringify(uri)}. Name the draft that it follows with --dialect ` +
      `(or the dialect option): ${DIALECT_NAMES.join(", ")}`,
  );
}

function customDialect(metaSchema: unknown, fail: (reason: string) => SchemaError): Dialect | undefined {
  if (!isJsonObject(metaSchema)) return undefined;
  const base = officialDialect(metaSchema.$schema);
  if (base === undefined || base.legacy || !isJsonObject(metaSchema.$vocabulary)) return base;
  const vocabularies = Object.entries(metaSchema.$vocabulary).flatMap(([uri, isRequired]) => {
    const known = VOCABULARIES.get(uri.replace("https://json-schema.org/draft/", ""));
    if (known === undefined && isRequired === true)
      throw fail(`its meta-schema requires the unknown vocabulary ${uri}`);
    return known ?? [];
  });
  return dialectOf(base.name as DraftName, ["core", ...vocabularies]);
}
