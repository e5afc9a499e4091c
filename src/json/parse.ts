import { type Decoded, decode, isChecked } from "./parse/decode.js";
import { PARSE_LIMITS, type ParseFailure, type ParseLimits } from "./parse/failure.js";
import { isLossless } from "./parse/lossless.js";
import { findNonJson } from "./parse/non-json.js";
import { scan } from "./parse/scan.js";
import { SizeCounter } from "./parse/size-counter.js";
import type { JsonValue } from "./value.js";

export { DEEPEST, PARSE_LIMITS, type ParseCode, type ParseFailure, type ParseLimits } from "./parse/failure.js";
export { findNonJson } from "./parse/non-json.js";

export type Parsed = { readonly ok: true; readonly value: JsonValue } | ParseFailure;

/**
 * Reads JSON text or UTF-8 bytes, and refuses what `JSON.parse` would silently change. Any other input is a parsed
 * value, and is only checked to be JSON.
 */
export function parseJson(input: unknown, limits: ParseLimits = PARSE_LIMITS): Parsed {
  const decoded = decode(input, limits);
  return decoded.ok ? (faultIn(decoded, limits) ?? { ok: true, value: decoded.value as JsonValue }) : decoded;
}

/** What decoding alone does not notice. */
export function faultIn(decoded: Decoded, limits: ParseLimits): ParseFailure | undefined {
  if (isChecked(decoded, limits)) return undefined;
  const { text, value } = decoded;
  if (text === undefined) return findNonJson(value, limits);
  const counter = new SizeCounter().start(limits, true);
  return counter.add(value, 0) && isLossless(text, counter) ? undefined : scan(text, limits.maxDepth);
}
