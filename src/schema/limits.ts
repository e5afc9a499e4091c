/** How deep subschemas may nest in the text, and how many may apply to one value through a chain of references. */
export const MAX_SCHEMA_DEPTH = 500;

/** Of objects and arrays within one `const`, `enum` or annotation. No file nests deeper. */
export const MAX_VALUE_DEPTH = 1000;

/** Dynamic references make a copy of a schema for each way to bind their anchors. */
export const MAX_DYNAMIC_SCOPES = 2000;

/** `unevaluated*` has a case for each subset of the conditional `patternProperties` or `contains` that it sees. */
export const MAX_UNEVALUATED_CONDITIONS = 12;

/** The subschemas read for one schema, with the copies that dynamic references and `unevaluated*` make. */
export const MAX_SUBSCHEMAS = 500_000;
