import { type ParseFailure, type ParseLimits, parseFailure, placeIn, tooLarge } from "./failure.js";
import type { LearningParser } from "./learned/parser.js";
import { scan } from "./scan.js";
import { looksSteep } from "./steep.js";

/** A value, with the text that it came from, if any. */
export interface Decoded {
  readonly ok: true;
  readonly text: string | undefined;
  readonly value: unknown;
  /** How deep the value nests, if its parser saw that nothing was lost. Otherwise it has not been checked yet. */
  readonly checkedDepth: number | undefined;
}

/** Chooses the parser that has seen the most texts like this one. */
export type ParserFor = (text: string) => LearningParser;

export function unchecked(value: unknown, text?: string): Decoded {
  return { ok: true, text, value, checkedDepth: undefined };
}

/** Whether the value is known to be JSON within the limits, and to be all that its text said. */
export function isChecked({ checkedDepth }: Decoded, { maxDepth }: ParseLimits): boolean {
  return checkedDepth !== undefined && checkedDepth <= maxDepth;
}

const BYTE_ORDER_MARK = 0xfeff;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A string is JSON text, a buffer is that text in UTF-8, and anything else is a parsed value. */
export function decode(input: unknown, limits: ParseLimits, parserFor?: ParserFor): Decoded | ParseFailure {
  const { maxBytes } = limits;
  if (typeof input === "string") {
    const text = input.charCodeAt(0) === BYTE_ORDER_MARK ? input.slice(1) : input;
    return sizeFault(input, maxBytes) ?? parse(text, limits, parserFor?.(text));
  }
  if (!ArrayBuffer.isView(input) && !(input instanceof ArrayBuffer)) return unchecked(input);
  if (input.byteLength > maxBytes) return tooLarge(maxBytes);
  let text: string;
  try {
    text = utf8.decode(input as Uint8Array);
  } catch {
    return notUtf8(input);
  }
  return parse(text, limits, parserFor?.(text));
}

export function sizeFault(text: string, maxBytes: number): ParseFailure | undefined {
  // A UTF-16 unit takes one to three bytes.
  const fits = text.length * 3 <= maxBytes || (text.length <= maxBytes && Buffer.byteLength(text) <= maxBytes);
  return fits ? undefined : tooLarge(maxBytes);
}

function parse(text: string, limits: ParseLimits, parser: LearningParser | undefined): Decoded | ParseFailure {
  const { maxDepth } = limits;
  const checked = parser?.attempt(text, limits);
  if (checked !== undefined) return checked;
  const early = looksSteep(text) ? scan(text, maxDepth) : undefined;
  if (early !== undefined) return early;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return scan(text, maxDepth) ?? parseFailure("invalid_json", [], (error as Error).message);
  }
  parser?.study(value, text.length);
  return unchecked(value, text);
}

function notUtf8(input: ArrayBufferView | ArrayBuffer): ParseFailure {
  const bytes = ArrayBuffer.isView(input)
    ? Buffer.from(input.buffer, input.byteOffset, input.byteLength)
    : Buffer.from(input);
  // Lenient decoding puts U+FFFD for what is invalid, so the bytes come back the same up to that character.
  const mended = Buffer.from(bytes.toString());
  let offset = 0;
  while (offset < bytes.length && bytes[offset] === mended[offset]) offset++;
  while (((mended[offset] as number) & 0xc0) === 0x80) offset--;
  const before = bytes.toString("utf8", 0, offset);
  return parseFailure("invalid_utf8", [], `Byte ${offset} is not valid UTF-8, at ${placeIn(before, before.length)}.`);
}
