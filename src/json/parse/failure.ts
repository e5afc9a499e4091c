import { appendExcerpt, detached } from "../excerpt.js";
import type { Segment } from "../pointer.js";

export interface ParseLimits {
  /** Of JSON text, as UTF-8. A parsed value counts as its characters, with one for a number. */
  readonly maxBytes: number;
  /** Of objects and arrays within each other. */
  readonly maxDepth: number;
}

export const PARSE_LIMITS: ParseLimits = { maxBytes: 16 * 2 ** 20, maxDepth: 128 };

/** The greatest `maxDepth`: validators and `JSON.stringify` recurse. */
export const DEEPEST = 1000;

export type ParseCode =
  "too_large" | "too_deep" | "invalid_utf8" | "invalid_json" | "duplicate_key" | "inexact_number" | "not_json";

export interface ParseFailure {
  readonly ok: false;
  readonly code: ParseCode;
  /** A JSON Pointer to the value at fault, or to the one that the fault is in. */
  readonly path: string;
  /** For a fault in a text, it ends with the line and column. */
  readonly message: string;
}

export function parseFailure(code: ParseCode, segments: readonly Segment[], message: string): ParseFailure {
  return { ok: false, code, path: detached(segments.reduce(appendExcerpt, "")), message: detached(message) };
}

export function tooDeep(maxDepth: number): string {
  return `Objects and arrays nest deeper than the limit of ${maxDepth} (maxDepth)`;
}

export function tooLarge(maxBytes: number): ParseFailure {
  return parseFailure("too_large", [], `The input is larger than the limit of ${maxBytes} bytes (maxBytes).`);
}

/** `line 3, column 14`, both from 1. */
export function placeIn(text: string, offset: number): string {
  let line = 1;
  let start = 0;
  for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", start)) {
    line++;
    start = end + 1;
  }
  return `line ${line}, column ${offset - start + 1}`;
}
