import { type CheckingParser, type Decoded, unchecked } from "./decoded.js";
import { seemsDeep } from "./depth-probe.js";
import { type ParseFailure, type ParseLimits, parseFailure, placeIn, tooLarge } from "./failure.js";
import { scan } from "./scan.js";

export { type Decoded, isChecked, unchecked } from "./decoded.js";

const BYTE_ORDER_MARK = 0xfeff;
const utf8 = new TextDecoder("utf-8", { fatal: true });
let scratch: Uint8Array | undefined;

/** A string is JSON text, a buffer is that text in UTF-8, and anything else is a parsed value. */
export function decode(input: unknown, limits: ParseLimits, parser?: CheckingParser): Decoded | ParseFailure {
  const { maxBytes } = limits;
  if (typeof input === "string") {
    const text = input.charCodeAt(0) === BYTE_ORDER_MARK ? input.slice(1) : input;
    return sizeFault(input, maxBytes) ?? parse(text, limits, parser);
  }
  if (!isBytes(input)) return unchecked(input);
  if (input.byteLength > maxBytes) return tooLarge(maxBytes);
  let text: string;
  try {
    text = utf8.decode(input as Uint8Array);
  } catch {
    return notUtf8(input);
  }
  return parse(text, limits, parser);
}

export function isBytes(input: unknown): input is ArrayBufferView | ArrayBuffer {
  return ArrayBuffer.isView(input) || input instanceof ArrayBuffer;
}

export function sizeFault(text: string, maxBytes: number): ParseFailure | undefined {
  // A UTF-16 unit takes one to three bytes, so the text is encoded in pieces, and only until that settles it.
  let room = maxBytes;
  for (let left = text.length; left * 3 > room; ) {
    if (left > room) return tooLarge(maxBytes);
    scratch ??= new Uint8Array(2 ** 16);
    const { read, written } = new TextEncoder().encodeInto(text.slice(-left), scratch);
    left -= read;
    room -= written;
  }
  return undefined;
}

function parse(text: string, { maxDepth }: ParseLimits, parser: CheckingParser | undefined): Decoded | ParseFailure {
  const early = parser?.attempt(text, maxDepth) ?? (seemsDeep(text) ? scan(text, maxDepth) : undefined);
  if (early !== undefined) return early;
  try {
    return unchecked(JSON.parse(text), text);
  } catch (error) {
    return scan(text, maxDepth) ?? parseFailure("invalid_json", [], (error as Error).message);
  }
}

function notUtf8(input: ArrayBufferView | ArrayBuffer): ParseFailure {
  const bytes = ArrayBuffer.isView(input)
    ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
    : new Uint8Array(input);
  // Lenient decoding puts U+FFFD for what is invalid, so the bytes come back the same up to that character.
  const lenient = new TextDecoder("utf-8", { ignoreBOM: true });
  const mended = new TextEncoder().encode(lenient.decode(bytes));
  let offset = 0;
  while (offset < bytes.length && bytes[offset] === mended[offset]) offset++;
  while (((mended[offset] as number) & 0xc0) === 0x80) offset--;
  const before = lenient.decode(bytes.subarray(0, offset));
  return parseFailure("invalid_utf8", [], `Byte ${offset} is not valid UTF-8, at ${placeIn(before, before.length)}.`);
}
