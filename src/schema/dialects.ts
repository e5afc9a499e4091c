import * as arrays from "./keywords/arrays.js";
import { bound, boundFlag, count, flaggedBound, multipleOf } from "./keywords/bounds.js";
import { definitions, outcome, reference, unevaluated } from "./keywords/combinators.js";
import { type Keyword, listIn, subschemaIn } from "./keywords/keyword.js";
import * as objects from "./keywords/objects.js";
import * as openapi from "./keywords/openapi.js";
import { format, pattern } from "./keywords/strings.js";
import { constant, enumeration, type } from "./keywords/values.js";
import type { DialectName, DraftName } from "./options.js";
import { rewriteUnevaluatedItems } from "./unevaluated/items.js";
import { rewriteUnevaluatedProperties } from "./unevaluated/properties.js";

export interface Dialect {
  readonly name: DialectName;
  readonly uri: string;
  readonly idKeyword: "id" | "$id";
  readonly hasIds: boolean;
  /** Up to draft 7, `$ref` hides the keywords beside it, and an anchor is the fragment of an id. */
  readonly legacy: boolean;
  readonly keywords: ReadonlyMap<string, Keyword>;
}

export const DRAFT_NAMES: readonly DraftName[] = ["draft-04", "draft-06", "draft-07", "2019-09", "2020-12"];

export type Vocabulary = "core" | "applicator" | "unevaluated" | "validation" | "format";
type Row = [name: string, keyword: Keyword, first?: DraftName, last?: DraftName];

/** Every keyword that is more than an annotation, with the drafts in which it has that meaning. */
const KEYWORDS: Record<Vocabulary, Row[]> = {
  core: [
    ["$ref", reference],
    ["$recursiveRef", reference, "2019-09", "2019-09"],
    ["$dynamicRef", reference, "2020-12"],
    ["$defs", definitions],
    ["definitions", definitions],
  ],
  applicator: [
    ["allOf", listIn("allOf")],
    ["anyOf", listIn("anyOf")],
    ["oneOf", listIn("oneOf")],
    ["not", subschemaIn("not")],
    ["if", subschemaIn("if"), "draft-07"],
    ["then", outcome("ifTrue"), "draft-07"],
    ["else", outcome("ifFalse"), "draft-07"],
    ["items", arrays.itemsOrTuple, "draft-04", "2019-09"],
    ["additionalItems", arrays.additionalItems, "draft-04", "2019-09"],
    ["prefixItems", arrays.prefixItems, "2020-12"],
    ["items", arrays.items, "2020-12"],
    ["contains", subschemaIn("contains"), "draft-06"],
    ["properties", objects.properties],
    ["patternProperties", objects.patternProperties],
    ["additionalProperties", subschemaIn("additionalProperties")],
    ["propertyNames", subschemaIn("propertyNames"), "draft-06"],
    ["dependencies", objects.dependencies, "draft-04", "draft-07"],
    ["dependentSchemas", objects.dependentSchemas, "2019-09"],
  ],
  unevaluated: [
    ["unevaluatedItems", unevaluated("items", rewriteUnevaluatedItems), "2019-09"],
    ["unevaluatedProperties", unevaluated("properties", rewriteUnevaluatedProperties), "2019-09"],
  ],
  validation: [
    ["type", type],
    ["enum", enumeration],
    ["const", constant, "draft-06"],
    ["minimum", flaggedBound("minimum", "exclusiveMinimum"), "draft-04", "draft-04"],
    ["maximum", flaggedBound("maximum", "exclusiveMaximum"), "draft-04", "draft-04"],
    ["exclusiveMinimum", boundFlag("minimum"), "draft-04", "draft-04"],
    ["exclusiveMaximum", boundFlag("maximum"), "draft-04", "draft-04"],
    ["minimum", bound("minimum"), "draft-06"],
    ["maximum", bound("maximum"), "draft-06"],
    ["exclusiveMinimum", bound("exclusiveMinimum"), "draft-06"],
    ["exclusiveMaximum", bound("exclusiveMaximum"), "draft-06"],
    ["multipleOf", multipleOf],
    ["minLength", count("minLength")],
    ["maxLength", count("maxLength")],
    ["pattern", pattern],
    ["minItems", count("minItems")],
    ["maxItems", count("maxItems")],
    ["minContains", count("minContains"), "2019-09"],
    ["maxContains", count("maxContains"), "2019-09"],
    ["uniqueItems", arrays.uniqueItems],
    ["minProperties", count("minProperties")],
    ["maxProperties", count("maxProperties")],
    ["required", objects.required],
    ["dependentRequired", objects.dependentRequired, "2019-09"],
  ],
  format: [["format", format]],
};

/** A draft, or the part of it that a custom meta-schema asks for. */
export function dialectOf(name: DraftName, vocabularies = Object.keys(KEYWORDS) as Vocabulary[]): Dialect {
  const rank = (draft: DraftName): number => DRAFT_NAMES.indexOf(draft);
  const rows = vocabularies
    .flatMap((vocabulary) => KEYWORDS[vocabulary])
    .filter(([, , first = "draft-04", last = "2020-12"]) => rank(first) <= rank(name) && rank(name) <= rank(last));
  const legacy = rank(name) < rank("2019-09");
  return {
    name,
    uri: legacy ? `http://json-schema.org/${name}/schema#` : `https://json-schema.org/draft/${name}/schema`,
    idKeyword: name === "draft-04" ? "id" : "$id",
    hasIds: true,
    legacy,
    keywords: new Map(rows.map(([keywordName, keyword]) => [keywordName, keyword])),
  };
}

/**
 * OpenAPI before 3.1 took a part of draft 4. It forbids the keywords that came later, but generators write them all the
 * same, so they count as in draft 7.
 */
function openApiDialect(name: DialectName, version: string, nullable: string): Dialect {
  const draft = dialectOf("draft-07");
  const keywords = new Map([...draft.keywords, ...openapi.keywords(nullable)]);
  return { ...draft, name, uri: `https://spec.openapis.org/oas/${version}/dialect`, hasIds: false, keywords };
}

export const DIALECTS: ReadonlyMap<string, Dialect> = new Map(
  [
    ...DRAFT_NAMES.map((name) => dialectOf(name)),
    openApiDialect("openapi-3.0", "3.0", "nullable"),
    openApiDialect("swagger-2.0", "2.0", "x-nullable"),
  ].map((dialect) => [dialect.name, dialect]),
);

export const DIALECT_NAMES: readonly DialectName[] = [...DIALECTS.values()].map(({ name }) => name);

/** Every keyword that limits values in some draft. */
export const ASSERTIONS: ReadonlySet<string> = new Set(
  Object.values(KEYWORDS).flatMap((rows) => rows.flatMap(([name, keyword]) => (keyword === definitions ? [] : name))),
);

export function isAssertion(name: string): boolean {
  return ASSERTIONS.has(name);
}
