export type DraftName = "draft-04" | "draft-06" | "draft-07" | "2019-09" | "2020-12";

export type DialectName = DraftName | "openapi-3.0" | "swagger-2.0";

/** Whether `format` rejects values: always, never, or except for the formats named. */
export type FormatPolicy = "assert" | "annotate" | { readonly annotate: readonly string[] };

export interface SchemaOptions {
  /** Schemas that references may lead to, by URI. Nothing is ever fetched. */
  resources?: Readonly<Record<string, unknown>> | ReadonlyMap<string, unknown> | undefined;
  /** The draft of a schema whose `$schema` is absent or unknown. Without it, absent means 2020-12. */
  dialect?: DialectName | undefined;
  /** `"assert"` by default. */
  formats?: FormatPolicy | undefined;
}

/** What the use of a schema decides. The first two say how an API's schemas read in one direction of travel. */
export interface ReadingOptions {
  /** Leaves out the properties that are marked so, and their `required`: `readOnly` for a request. */
  omit?: "readOnly" | "writeOnly" | undefined;
  /** Reads `x-extensible-enum` as `enum`, since the service takes only the values that it knows so far. */
  closesExtensibleEnums?: boolean | undefined;
  /** The dialect of a document that names none. `dialect` then counts only for one that is unknown. */
  defaultDialect?: DialectName | undefined;
  /** A pointer such as `#/a` starts from the root of its file if it can, whatever `$id` is around it, as in AsyncAPI. */
  pointsFromRoot?: boolean | undefined;
  /** A comparison can do without the meaning of a pattern. A validator or a generator cannot. */
  refusesOpaquePatterns?: boolean | undefined;
  /** A reference to a list or a map of subschemas accepts anything in other validators. A boundary must not. */
  refusesCollections?: boolean | undefined;
}
