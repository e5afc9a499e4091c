// A text is far quicker to read as bytes, four at a time, than through `charCodeAt`.

export interface TextBytes {
  readonly memory: ArrayBuffer;
  readonly bytes: Buffer;
  readonly view: DataView;
  readonly clamped: Uint8ClampedArray;
}

/** A word may be read at the zero that ends a text. */
const PADDING = 8;
/** A text beyond ASCII is narrowed in pieces of this length. */
const PIECE = 2 ** 14;
const LONGEST_RUN = 64;

const encoder = new TextEncoder();
/** Encoding such a text is slow and in vain, so the more of them came in a row, the more texts skip the attempt. */
let wideRun = 0;
let skipsLeft = 0;
/** Reads are synchronous and never overlap, so all texts are copied to one of two places. */
let short: TextBytes | undefined;
/** Fresh memory for each long text would set off a full collection every few texts. */
let long: WeakRef<TextBytes> | undefined;
let wide: TextBytes | undefined;

/** It takes a `Buffer`, and a machine on which UTF-16LE reads back as units. */
export function canCopyText(): boolean {
  return typeof Buffer === "function" && new Uint8Array(Uint16Array.of(1).buffer)[0] === 1;
}

/**
 * One byte for each UTF-16 unit, and then a zero, at which every token ends. A unit above 255 becomes 255, which like
 * that unit is allowed in a string and in no other token.
 */
export function bytesOf(text: string): TextBytes {
  const room = roomFor(text.length + PADDING);
  if (!copyAscii(text, room.bytes)) narrow(text, room.clamped);
  room.bytes[text.length] = 0;
  return room;
}

function copyAscii(text: string, bytes: Uint8Array): boolean {
  if (skipsLeft-- > 0) return false;
  const { read, written } = encoder.encodeInto(text, bytes);
  wideRun = read === text.length && written === read ? 0 : Math.min(wideRun + 1, LONGEST_RUN);
  skipsLeft = wideRun >> 1;
  return wideRun === 0;
}

function narrow(text: string, clamped: Uint8ClampedArray): void {
  wide ??= allocate(2 * PIECE);
  for (let start = 0; start < text.length; start += PIECE) {
    const written = wide.bytes.write(text.slice(start, start + PIECE), "utf16le");
    clamped.set(new Uint16Array(wide.memory, 0, written / 2), start);
  }
}

function roomFor(size: number): TextBytes {
  short ??= allocate(2 ** 18);
  let room = size <= short.bytes.length ? short : long?.deref();
  if (room === undefined || room.bytes.length < size) {
    room = allocate(size + (size >> 1));
    long = new WeakRef(room);
  }
  return room;
}

function allocate(size: number): TextBytes {
  const memory = new ArrayBuffer(size);
  return { memory, bytes: Buffer.from(memory), view: new DataView(memory), clamped: new Uint8ClampedArray(memory) };
}
