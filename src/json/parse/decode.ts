import { type ParseFailure, type ParseLimits, parseFailure, placeIn, tooLarge } from "./failure.js";
import { scan } from "./scan.js";
import { looksSteep } from "./steep.js";

/** A value that has not been checked yet, with the text that it came from, if any. */
export interface Decoded {
  readonly ok: true;
  readonly text: string | undefined;
  readonly value: unknown;
}

const BYTE_ORDER_MARK = 0xfeff;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A string is JSON text, a buffer is that text in UTF-8, and anything else is a parsed value. */
export function decode(input: unknown, limits: ParseLimits): Decoded | ParseFailure {
  const { maxBytes } = limits;
  if (typeof input === "string") {
    return (
      sizeFault(input, maxBytes) ?? parse(input.charCodeAt(0) === BYTE_ORDER_MARK ? input.slice(1) : input, limits)
    );
  }
  if (!ArrayBuffer.isView(input) && !(input instanceof ArrayBuffer)) return { ok: true, text: undefined, value: input };
  if (input.byteLength > maxBytes) return tooLarge(maxBytes);
  let text: string;
  try {
    text = utf8.decode(input as Uint8Array);
  } catch {
    return notUtf8(input);
  }
  return parse(text, limits);
}

export function sizeFault(text: string, maxBytes: number): ParseFailure | undefined {
  // A UTF-16 unit takes one to three bytes.
  const fits = text.length * 3 <= maxBytes || (text.length <= maxBytes && Buffer.byteLength(text) <= maxBytes);
  return fits ? undefined : tooLarge(maxBytes);
}

function parse(text: string, { maxDepth }: ParseLimits): Decoded | ParseFailure {
  const early = looksSteep(text) ? scan(text, maxDepth) : undefined;
  if (early !== undefined) return early;
  try {
    return { ok: true, text, value: JSON.parse(text) };
  } catch (error) {
    return scan(text, maxDepth) ?? parseFailure("invalid_json", "", (error as Error).message);
  }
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
  return parseFailure("invalid_utf8", "", `Byte ${offset} is not valid UTF-8, at ${placeIn(before, before.length)}.`);
}
