export const MAX_JSON_BYTES = 32 * 2 ** 20;
export const MAX_YAML_BYTES = 16 * 2 ** 20;

/** The YAML parser keeps a record for each key and value. Real files have about one line, key or item to every 20 bytes. */
export const MAX_YAML_MARKS = 600_000;

/** Of objects and arrays. A subschema under `properties` is two levels down. */
export const MAX_NESTING = 1000;

/** Of a number's digits, and of its exponent: exact arithmetic works on the number written out in full. */
export const MAX_DIGITS = 1000;

/** What aliases may add to a YAML file, in values and in characters. Nested aliases multiply. */
export const MAX_ALIASED_VALUES = 1_000_000;
export const MAX_ALIASED_CHARACTERS = 32 * 2 ** 20;
