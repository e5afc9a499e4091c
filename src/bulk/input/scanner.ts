import { InputError } from "../../json/input-error.js";
import { Char } from "../../json/parse/char.js";

/**
 * How a file holds its records: one a line, as the items of one array, or as documents that follow each other
 * on any number of lines.
 */
export const INPUT_FORMS = ["lines", "array", "documents"] as const;
export type InputForm = (typeof INPUT_FORMS)[number];

/** Finds records in a file, chunk by chunk, without parsing them. A record left open ends with the file. */
export interface RecordScanner {
  /** Adds to `spans` the line and the offset in this chunk where a record begins, and the offset where one ends. */
  scan(chunk: Buffer, spans: number[]): void;
  /** Throws where the file may not end here. */
  finish?(): void;
}

export function scannerFor(form: InputForm, file: string): RecordScanner {
  if (form === "lines") return new LineScanner();
  return form === "array" ? new ArrayScanner(file) : new DocumentScanner();
}

export function isSpace(code: number | undefined): boolean {
  return code === Char.Space || code === Char.LineFeed || code === Char.Return || code === Char.Tab;
}

export function skipSpace(bytes: Uint8Array, from: number): number {
  let offset = from;
  while (isSpace(bytes[offset])) offset++;
  return offset;
}

/** JSON Lines. What a line holds has no bearing on the next, so a damaged record costs only itself. */
class LineScanner implements RecordScanner {
  private line = 0;
  private inLine = false;

  scan(chunk: Buffer, spans: number[]): void {
    for (let start = 0; start < chunk.length; ) {
      if (!this.inLine) spans.push(++this.line, start);
      const end = chunk.indexOf(Char.LineFeed, start);
      this.inLine = end < 0;
      if (this.inLine) return;
      spans.push(end);
      start = end + 1;
    }
  }
}

/** Follows strings and brackets across chunks, and shows its subclass the bytes that stand outside all of them. */
abstract class ValueScanner implements RecordScanner {
  protected line = 1;
  private depth = 0;
  private inString = false;
  private escaped = false;

  /** Returns whether the byte belongs to a record. */
  protected abstract outside(byte: number, offset: number, spans: number[]): boolean;
  protected closed?(offset: number, spans: number[]): void;

  scan(chunk: Buffer, spans: number[]): void {
    let { depth, inString, escaped } = this;
    for (let offset = 0; offset < chunk.length; offset++) {
      const byte = chunk[offset] as number;
      if (byte === Char.LineFeed) this.line++;
      if (escaped) escaped = false;
      else if (inString) {
        if (byte === Char.Backslash) escaped = true;
        else if (byte === Char.Quote) inString = false;
      } else if (depth > 0 || (!isSpace(byte) && this.outside(byte, offset, spans))) {
        if (byte === Char.Quote) inString = true;
        else if (byte === Char.OpenBrace || byte === Char.OpenBracket) depth++;
        else if (depth > 0 && (byte === Char.CloseBrace || byte === Char.CloseBracket) && --depth === 0) {
          this.closed?.(offset + 1, spans);
        }
      }
    }
    this.depth = depth;
    this.inString = inString;
    this.escaped = escaped;
  }
}

/**
 * Objects or arrays, one after another. After anything else the brackets can no longer be trusted, and a part of
 * a document could pass for a whole one, so the rest of the file is one record.
 */
export class DocumentScanner extends ValueScanner {
  private inRest = false;

  protected outside(byte: number, offset: number, spans: number[]): boolean {
    if (this.inRest) return false;
    spans.push(this.line, offset);
    this.inRest = byte !== Char.OpenBrace && byte !== Char.OpenBracket;
    return !this.inRest;
  }

  protected override closed(offset: number, spans: number[]): void {
    spans.push(offset);
  }
}

/** The items of one array. */
class ArrayScanner extends ValueScanner {
  private state: "before" | "first" | "item" | "next" | "after" = "before";
  private itemLine = 1;

  constructor(private readonly file: string) {
    super();
  }

  protected outside(byte: number, offset: number, spans: number[]): boolean {
    if (this.state === "after") {
      this.fail("text follows the end of the array; if each array is a record, use --input-format documents");
    }
    if (this.state === "before") {
      if (byte !== Char.OpenBracket) this.fail("expected a JSON array");
      this.state = "first";
      return false;
    }
    if (byte === Char.Comma || byte === Char.CloseBracket) {
      if (this.state === "item") spans.push(offset);
      else if (this.state === "next" || byte === Char.Comma) this.fail("the array has a comma too many");
      this.state = byte === Char.Comma ? "next" : "after";
      return false;
    }
    if (this.state !== "item") {
      this.state = "item";
      this.itemLine = this.line;
      spans.push(this.line, offset);
    }
    return true;
  }

  finish(): void {
    if (this.state === "before" || this.state === "after") return;
    const reason = "the array is never closed: the file is cut short, or the item that starts here is damaged";
    this.fail(reason, this.itemLine);
  }

  private fail(reason: string, line = this.line): never {
    throw new InputError(`${this.file}:${line}: ${reason}`);
  }
}
