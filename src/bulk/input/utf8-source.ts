import { isAscii } from "node:buffer";
import type { Source } from "../../json/parse/learned/source.js";

/** The parser and the writer read words that reach past the end. */
const PADDING = 16;
/** A shorter string of ASCII is written sooner than it is found. */
export const LONG_STRING = 12;
/** How many strings around the last match are compared. */
const MOST_PROBES = 32;

/**
 * One record at a time, for the parser to read as it is stored. It remembers where each long string stood, since
 * copying those bytes takes a tenth as long as writing the string character by character.
 */
export class Utf8Source implements Source {
  bytes = Buffer.alloc(0);
  view = new DataView(this.bytes.buffer);
  /** Where the string that `find` found starts and ends. It needs no escape. */
  start = 0;
  end = 0;
  /** One character for each byte. */
  private latin1 = "";
  private isAscii = true;
  private strings: string[] = [];
  private bounds: number[] = [];
  private next = 0;

  load(json: Buffer): this {
    if (this.bytes.length < json.length + PADDING) {
      this.bytes = Buffer.alloc(2 * json.length + PADDING);
      this.view = new DataView(this.bytes.buffer);
    }
    this.bytes.set(json);
    this.bytes[json.length] = 0;
    this.latin1 = json.toString("latin1");
    this.isAscii = isAscii(json);
    this.strings = [];
    this.bounds = [];
    this.next = 0;
    return this;
  }

  slice(start: number, end: number): string {
    const isNarrow = this.isAscii || this.isAsciiBetween(start, end);
    return isNarrow ? this.latin1.slice(start, end) : this.bytes.toString("utf8", start, end);
  }

  /** The parser asks for each string that has no escape. */
  piece(start: number, end: number): string {
    const piece = this.slice(start, end);
    if (end - start >= LONG_STRING || piece.length < end - start) {
      this.strings.push(piece);
      this.bounds.push(start, end);
    }
    return piece;
  }

  /** Looks for an equal string in the record. Upgraders mostly keep their order, so it is near the last one found. */
  find(text: string): boolean {
    const { strings, bounds, next } = this;
    for (let probe = 0; probe < MOST_PROBES; probe++) {
      const index = next + (probe % 2 === 0 ? probe >> 1 : -1 - (probe >> 1));
      if (index < 0 || index >= strings.length || strings[index] !== text) continue;
      this.start = bounds[2 * index] as number;
      this.end = bounds[2 * index + 1] as number;
      this.next = index + 1;
      return true;
    }
    return false;
  }

  private isAsciiBetween(start: number, end: number): boolean {
    let bits = 0;
    let at = start;
    for (; at + 4 <= end; at += 4) bits |= this.view.getInt32(at, true);
    for (; at < end; at++) bits |= this.bytes[at] as number;
    return (bits & 0x80808080) === 0;
  }
}
