// A text is far quicker to read as bytes, four at a time, than through `charCodeAt`.
import { detached } from "../../excerpt.js";

/** A text as bytes, in which no byte below 128 stands for anything but that ASCII character. */
export interface Source {
  /** A zero ends the text, and eight more bytes may be read from there. */
  readonly bytes: Uint8Array;
  readonly view: DataView;
  /** The characters between two offsets. */
  slice(start: number, end: number): string;
  /** The same, as a string that may be kept. */
  piece(start: number, end: number): string;
}

/** From this length V8 makes a slice point into its source, which would keep a whole text alive for one string. */
const SHARED_SLICE = 13;
/** So longer strings are cut from a copy of this many characters. One copy for each would take as long as all else. */
const WINDOW = 512;
/** In a long text, a string this far after the last gets a copy of its own: the collector would move whole windows. */
const FAR = 128;
export const LONG_TEXT = 2 ** 18;
const PADDING = 8;
/** A text beyond ASCII is narrowed in pieces of this length. */
const PIECE = 2 ** 14;
const LONGEST_RUN = 64;

/** It takes a `Buffer`, and a machine on which UTF-16LE reads back as units. */
export function canCopyText(): boolean {
  return typeof Buffer === "function" && new Uint8Array(Uint16Array.of(1).buffer)[0] === 1;
}

/**
 * One byte for each UTF-16 unit. A unit above 255 becomes 255, which like that unit is allowed in a string and in no
 * other token. Texts share their memory, so only the newest can be read.
 */
export class TextSource implements Source {
  readonly bytes: Buffer;
  readonly view: DataView;
  private window = "";
  private windowStart = 0;
  private lastEnd = 0;

  constructor(private readonly text: string) {
    const room = roomFor(text.length + PADDING);
    this.bytes = room.bytes;
    this.view = room.view;
    if (!copyAscii(text, room.bytes)) narrow(text, room.clamped);
    room.bytes[text.length] = 0;
  }

  slice(start: number, end: number): string {
    return this.text.slice(start, end);
  }

  piece(start: number, end: number): string {
    if (end - start < SHARED_SLICE) return this.text.slice(start, end);
    if (end > this.windowStart + this.window.length || start < this.windowStart) {
      const isAlone = start > LONG_TEXT && start - this.lastEnd > FAR;
      this.window = detached(this.text.slice(start, isAlone ? end : Math.max(end, start + WINDOW)));
      this.windowStart = start;
    }
    this.lastEnd = end;
    return this.window.slice(start - this.windowStart, end - this.windowStart);
  }
}

interface Room {
  readonly memory: ArrayBuffer;
  readonly bytes: Buffer;
  readonly view: DataView;
  readonly clamped: Uint8ClampedArray;
}

let short: Room | undefined;
/** Fresh memory for each long text would set off a full collection every few texts. */
let long: WeakRef<Room> | undefined;
let wide: Room | undefined;

const encoder = new TextEncoder();
/** Encoding a text beyond ASCII is slow and in vain, so the more of them came in a row, the more texts skip the attempt. */
let wideRun = 0;
let skipsLeft = 0;

function copyAscii(text: string, bytes: Uint8Array): boolean {
  if (skipsLeft-- > 0) return false;
  // The engine answers the first test at once for a text in single bytes, and it is quicker than encoding any other.
  const isAscii = !/[^\0-\xff]/.test(text) && isOneForOne(encoder.encodeInto(text, bytes), text.length);
  wideRun = isAscii ? 0 : Math.min(wideRun + 1, LONGEST_RUN);
  skipsLeft = wideRun >> 1;
  if (!isAscii) /^/.test(""); // The engine keeps the text of the last match alive, for `RegExp.input`.
  return isAscii;
}

function isOneForOne({ read, written }: { read: number; written: number }, length: number): boolean {
  return read === length && written === length;
}

function narrow(text: string, clamped: Uint8ClampedArray): void {
  wide ??= allocate(2 * PIECE);
  for (let start = 0; start < text.length; start += PIECE) {
    const written = wide.bytes.write(text.slice(start, start + PIECE), "utf16le");
    clamped.set(new Uint16Array(wide.memory, 0, written / 2), start);
  }
}

function roomFor(size: number): Room {
  short ??= allocate(LONG_TEXT);
  let room = size <= short.bytes.length ? short : long?.deref();
  if (room === undefined || room.bytes.length < size) {
    room = allocate(size + (size >> 1));
    long = new WeakRef(room);
  }
  return room;
}

function allocate(size: number): Room {
  const memory = new ArrayBuffer(size);
  return { memory, bytes: Buffer.from(memory), view: new DataView(memory), clamped: new Uint8ClampedArray(memory) };
}
