import { isAscii, isUtf8 } from "node:buffer";
import type { Batch } from "./splitter.js";

/** Why a record was turned away. `path` is a JSON Pointer into the artifact, where one place is to blame. */
export interface Cause {
  code: string;
  message: string;
  path?: string | undefined;
}

export interface RecordVisitor {
  /** `stored` gives the record exactly as it was read. */
  text(text: string, line: number, stored: () => Uint8Array): void;
  unreadable(cause: Cause, line: number, stored: Uint8Array): void;
}

function tooLarge(maxBytes: number): Cause {
  return {
    code: "too_large",
    message: `The record is over the limit of ${maxBytes} bytes; --max-record-bytes raises it.`,
  };
}

const NOT_UTF8: Cause = { code: "invalid_utf8", message: "The record is not UTF-8 text; save the file as UTF-8." };

/** Visits the records of a batch as text, without the space around them. Blank lines are no records. */
export function visitRecords({ bytes, spans }: Batch, maxBytes: number, visitor: RecordVisitor): void {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const encoding = isAscii(buffer) ? "latin1" : "utf8";
  const wellFormed = encoding === "latin1" || isUtf8(buffer);
  let start = 0;
  let end = 0;
  const stored = (): Uint8Array => buffer.subarray(start, end);
  for (let index = 0; index < spans.length; index += 3) {
    start = spans[index] as number;
    end = spans[index + 1] as number;
    const line = spans[index + 2] as number;
    if (end - start > maxBytes) visitor.unreadable(tooLarge(maxBytes), line, stored());
    else if (!wellFormed && !isUtf8(stored())) visitor.unreadable(NOT_UTF8, line, stored());
    else {
      // `trim` also takes the byte order marks that joining files leaves at the start of a line.
      const text = buffer.toString(encoding, start, end).trim();
      if (text !== "") visitor.text(text, line, stored);
    }
  }
}
