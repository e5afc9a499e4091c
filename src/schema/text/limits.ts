export const MAX_JSON_BYTES = 32 * 2 ** 20;
/** Parsing YAML takes far more time and memory than parsing JSON. */
export const MAX_YAML_BYTES = 8 * 2 ** 20;

/** Of objects and arrays. A subschema under `properties` is two levels down. */
export const MAX_NESTING = 1000;

/** Of a number's digits, and of its exponent: exact arithmetic works on the number written out in full. */
export const MAX_DIGITS = 1000;

/** The values that aliases may add to a YAML file. Nested aliases multiply. */
export const MAX_ALIASED_VALUES = 1_000_000;
