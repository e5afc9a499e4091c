import type { SchemaOptions } from "../../schema/options.js";
import { type ReplyOf, type StrictSchema, toStrict } from "./strict/strict.js";
import { COMMON_FORMATS, isPlainPattern, type Subset } from "./strict/subset.js";

// This follows "Supported schemas" in OpenAI's guide to Structured Outputs.
const OPENAI: Subset = {
  provider: "OpenAI",
  takes(keyword, value) {
    if (keyword === "format") return COMMON_FORMATS.includes(value as string);
    return keyword !== "pattern" || isPlainPattern(value as string);
  },
  // The API refuses a literal that JSON must escape.
  takesLiteral: (text) => JSON.stringify(text).length === text.length + 2,
  hasOptionals: false,
  hasRecursion: true,
  limits: {
    properties: 5000,
    "levels of nesting": 10,
    "enum values": 1000,
    "characters in an enum of over 250 values": 15_000,
    "characters of names and values": 120_000,
  },
};

/** A schema as OpenAI's strict mode accepts it: objects closed, every property required, optional ones nullable. */
export function toOpenAiStrict<Schema>(original: Schema, options: SchemaOptions = {}): StrictSchema<ReplyOf<Schema>> {
  return toStrict(original, options, OPENAI);
}
