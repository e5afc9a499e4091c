// A text is far quicker to read as bytes, four at a time, than through `charCodeAt`.

export interface TextBytes {
  readonly bytes: Uint8Array;
  readonly view: DataView;
}

/** Stands for any UTF-16 unit beyond ASCII. It is allowed in a string, and in no other token. */
const OTHER = 0x7f;
/** A word may be read at the zero that ends a text. */
const PADDING = 8;

const encoder = new TextEncoder();
/** Reads are synchronous and never overlap, so all texts are copied to one of two places. */
let short: TextBytes | undefined;
/** Fresh memory for each long text would set off a full collection every few texts. */
let long: WeakRef<TextBytes> | undefined;

/** Room for any text of this length, as UTF-8. */
export function roomFor(length: number): TextBytes {
  const size = 3 * length + PADDING;
  short ??= allocate(2 ** 18);
  let room = size <= short.bytes.length ? short : long?.deref();
  if (room === undefined || room.bytes.length < size) {
    room = allocate(size + length);
    long = new WeakRef(room);
  }
  return room;
}

function allocate(size: number): TextBytes {
  const bytes = new Uint8Array(size);
  return { bytes, view: new DataView(bytes.buffer) };
}

/** Writes one byte for each UTF-16 unit, and then a zero, at which every token ends. Says whether the text is ASCII. */
export function writeBytes(text: string, { bytes, view }: TextBytes): boolean {
  const { written } = encoder.encodeInto(text, bytes);
  for (let from = written === text.length ? written : 0, to = 0; from < written; ) {
    const word = view.getInt32(from, true);
    if ((word & 0x80808080) === 0) {
      view.setInt32(to, word, true);
      from += 4;
      to += 4;
      continue;
    }
    const byte = word & 0xff;
    bytes[to++] = byte < 0x80 ? byte : OTHER;
    if (byte >= 0xf0) bytes[to++] = OTHER;
    from += byte < 0x80 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
  }
  bytes[text.length] = 0;
  return written === text.length;
}
