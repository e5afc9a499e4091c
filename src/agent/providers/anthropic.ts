import type { SchemaOptions } from "../../schema/options.js";
import { type ReplyOf, type StrictSchema, toStrict } from "./strict/strict.js";
import { COMMON_FORMATS, isPlainPattern, type Subset } from "./strict/subset.js";

/** Word boundaries, and counts from 100: the API refuses "large" ones, and does not say how large. */
const TOO_COMPLEX = /\\[bB]|\{(?:\d+,)?\d{3}/;

// This follows "Structured outputs schema rules" in Anthropic's documentation.
const ANTHROPIC: Subset = {
  provider: "Anthropic",
  takes(keyword, value) {
    if (keyword === "format") return value === "uri" || COMMON_FORMATS.includes(value as string);
    if (keyword === "pattern") return isPlainPattern(value as string) && !TOO_COMPLEX.test(value as string);
    return keyword === "minItems" && (value as number) <= 1;
  },
  takesLiteral: () => true,
  hasOptionals: true,
  hasRecursion: false,
  limits: { "optional properties": 24, "properties with unions": 16 },
};

/** A schema as Anthropic's structured outputs and strict tools accept it: objects closed, no bounds, no recursion. */
export function toAnthropicStrict<Schema>(
  original: Schema,
  options: SchemaOptions = {},
): StrictSchema<ReplyOf<Schema>> {
  return toStrict(original, options, ANTHROPIC);
}
