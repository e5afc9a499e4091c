import { InputError } from "../../json/input-error.js";
import {
  BACKSLASH,
  type Boundaries,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COMMA,
  isSpace,
  NEWLINE,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  type Scanner,
} from "./scanner.js";

/** Follows strings and brackets across chunks, and shows its subclass the bytes that stand outside all of them. */
abstract class ValueScanner implements Scanner {
  protected line = 1;
  private depth = 0;
  private inString = false;
  private escaped = false;

  /** Returns whether the byte belongs to a record. */
  protected abstract outside(byte: number, offset: number, boundaries: Boundaries): boolean;
  protected closed?(offset: number, boundaries: Boundaries): void;

  scan(chunk: Buffer, boundaries: Boundaries): void {
    let { depth, inString, escaped } = this;
    for (let offset = 0; offset < chunk.length; offset++) {
      const byte = chunk[offset] as number;
      if (byte === NEWLINE) this.line++;
      if (escaped) escaped = false;
      else if (inString) {
        if (byte === BACKSLASH) escaped = true;
        else if (byte === QUOTE) inString = false;
      } else if (depth > 0 || (!isSpace(byte) && this.outside(byte, offset, boundaries))) {
        if (byte === QUOTE) inString = true;
        else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) depth++;
        else if (depth > 0 && (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) && --depth === 0) {
          this.closed?.(offset + 1, boundaries);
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

  protected outside(byte: number, offset: number, boundaries: Boundaries): boolean {
    if (this.inRest) return false;
    boundaries.open(offset, this.line);
    this.inRest = byte !== OPEN_OBJECT && byte !== OPEN_ARRAY;
    return !this.inRest;
  }

  protected override closed(offset: number, boundaries: Boundaries): void {
    boundaries.close(offset);
  }
}

/** The items of one array. */
export class ArrayScanner extends ValueScanner {
  private state: "before" | "first" | "item" | "next" | "after" = "before";
  private itemLine = 1;

  constructor(private readonly file: string) {
    super();
  }

  protected outside(byte: number, offset: number, boundaries: Boundaries): boolean {
    if (this.state === "after") {
      this.fail(
        this.line,
        "text follows the end of the array; if each array is a record, use --input-format documents",
      );
    }
    if (this.state === "before") {
      if (byte !== OPEN_ARRAY) this.fail(this.line, "expected a JSON array");
      this.state = "first";
      return false;
    }
    if (byte === COMMA || byte === CLOSE_ARRAY) {
      if (this.state === "item") boundaries.close(offset);
      else if (this.state === "next" || byte === COMMA) this.fail(this.line, "the array has a comma too many");
      this.state = byte === COMMA ? "next" : "after";
      return false;
    }
    if (this.state !== "item") {
      this.state = "item";
      this.itemLine = this.line;
      boundaries.open(offset, this.line);
    }
    return true;
  }

  finish(): void {
    if (this.state === "before" || this.state === "after") return;
    this.fail(
      this.itemLine,
      "the array is never closed: the file is cut short, or the item that starts here is damaged",
    );
  }

  private fail(line: number, reason: string): never {
    throw new InputError(`${this.file}:${line}: ${reason}`);
  }
}
