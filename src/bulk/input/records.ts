import { isUtf8 } from "node:buffer";
import { Char } from "../../json/parse/char.js";
import { isSpace, skipSpace } from "./scanner.js";
import type { Batch } from "./split.js";

/** Why a record was turned away. `path` is a JSON Pointer into the artifact, where one place is to blame. */
export interface Cause {
  code: string;
  message: string;
  path?: string | undefined;
}

export function isCause(value: object): value is Cause {
  return (value as Partial<Cause>).code !== undefined;
}

/** `stored` is the record exactly as it was read. */
export type Visitor<Record> = (record: Record | Cause, line: number, stored: Buffer) => void;

const NOT_UTF8: Cause = { code: "invalid_utf8", message: "The record is not UTF-8 text; save the file as UTF-8." };

/** Visits the records of a batch, without the space around them. Blank lines are no records. */
export function visitRecords({ bytes, spans }: Batch, maxBytes: number, visit: Visitor<Buffer>): void {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const isWellFormed = isUtf8(buffer);
  for (let index = 0; index < spans.length; index += 3) {
    const line = spans[index] as number;
    const stored = buffer.subarray(spans[index + 1], spans[index + 2]);
    if (stored.length > maxBytes) {
      const message = `The record is over the limit of ${maxBytes} bytes; --max-record-bytes raises it.`;
      visit({ code: "too_large", message }, line, stored);
    } else if (!isWellFormed && !isUtf8(stored)) visit(NOT_UTF8, line, stored);
    else {
      const record = trimmed(stored);
      if (record.length > 0) visit(record, line, stored);
    }
  }
}

function trimmed(bytes: Buffer): Buffer {
  let end = bytes.length;
  while (isSpace(bytes[end - 1])) end--;
  const start = skipSpace(bytes, 0);
  // `trim` also takes the byte order marks that joining files leaves at the start of a line.
  if (!isVisible(bytes[start]) || !isVisible(bytes[end - 1])) return Buffer.from(bytes.toString().trim());
  return end - start === bytes.length ? bytes : bytes.subarray(start, end);
}

const isVisible = (byte = 0): boolean => byte > Char.Space && byte < 0x80;
