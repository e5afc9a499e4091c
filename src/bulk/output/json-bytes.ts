import { Char } from "../../json/parse/char.js";

/** The bytes of `"name":` as little-endian words, and the key that came after it last time. */
interface Key {
  readonly name: string;
  readonly words: readonly number[];
  readonly length: number;
  next: Key | undefined;
  /** The first key of the last object in its value. */
  first: Key | undefined;
}

/** Keys may be data, so what is kept of them is bounded. */
const MOST_KEYS = 4096;
const LONGEST_KEY = 64;
/** From this length, the engine's own routines repay the cost of calling them. */
const LONG_TEXT = 400;
/** Room for any number, and for the punctuation around a value. */
const SLACK = 64;

/**
 * Writes values as `JSON.stringify` would, but straight into UTF-8. That takes two thirds as long as making the text,
 * joining it to the rest of its record, and encoding it.
 */
export class JsonBytes {
  length = 0;
  private buffer: Buffer = Buffer.alloc(0);
  private view: DataView = new DataView(this.buffer.buffer);
  private readonly keys = new Map<string, Key>();
  private readonly root: Key = keyOf("");

  /** Starts anew in this memory, and moves to more when it is full. */
  start(room: Uint8Array): void {
    this.buffer = Buffer.from(room.buffer, room.byteOffset, room.length);
    this.view = new DataView(room.buffer, room.byteOffset, room.length);
    this.length = 0;
  }

  bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  /** A part of a text, as it is. */
  text(text: string, start = 0, end = text.length): void {
    // A UTF-16 unit takes at most three bytes.
    const buffer = this.reserve(3 * (end - start));
    let at = this.length;
    let index = start;
    if (end - start < 100) {
      for (; index < end; index++) {
        const code = text.charCodeAt(index);
        if (code > 0x7f) break;
        buffer[at++] = code;
      }
    }
    this.length = index < end ? at + buffer.write(text.slice(index, end), at) : at;
  }

  /** Takes a value that is known to be JSON, but for members that are `undefined`. */
  value(value: unknown, holder = this.root): void {
    if (typeof value === "string") this.string(value);
    else if (typeof value === "number") {
      if (!this.hundredths(value)) this.text(String(value));
    } else if (typeof value !== "object" || value === null)
      this.text(value === null ? "null" : value ? "true" : "false");
    else if (Array.isArray(value)) this.array(value, holder);
    else this.object(value as Record<string, unknown>, holder);
  }

  private array(items: unknown[], holder: Key): void {
    this.byte(Char.OpenBracket);
    for (let index = 0; index < items.length; index++) {
      if (index > 0) this.byte(Char.Comma);
      this.value(items[index], holder);
    }
    this.byte(Char.CloseBracket);
  }

  private object(object: Record<string, unknown>, holder: Key): void {
    let last: Key | undefined;
    for (const name in object) {
      const member = object[name];
      // biome-ignore lint/suspicious/noPrototypeBuiltins: in this form, and within for-in, the engine drops the test.
      if (member === undefined || !Object.prototype.hasOwnProperty.call(object, name)) continue;
      let key = last === undefined ? holder.first : last.next;
      if (key === undefined || key.name !== name) {
        key = this.keyFor(name);
        if (last === undefined) holder.first = key;
        else last.next = key;
      }
      this.reserve(key.length)[this.length] = last === undefined ? Char.OpenBrace : Char.Comma;
      const { view } = this;
      const { words } = key;
      const at = this.length + 1;
      for (let index = 0; index < words.length; index++) view.setInt32(at + 4 * index, words[index] as number, true);
      this.length = at + key.length;
      if (key === this.root) this.text(`${JSON.stringify(name)}:`);
      if (typeof member === "string") this.string(member);
      else this.value(member, key);
      last = key;
    }
    if (last === undefined) this.byte(Char.OpenBrace);
    this.byte(Char.CloseBrace);
  }

  /** The root, which has no bytes, stands for the keys that are not kept. */
  private keyFor(name: string): Key {
    const known = this.keys.get(name);
    if (known !== undefined || this.keys.size === MOST_KEYS || name.length > LONGEST_KEY) return known ?? this.root;
    const key = keyOf(name, `${JSON.stringify(name)}:`);
    this.keys.set(name, key);
    return key;
  }

  private string(text: string): void {
    if (text.length >= LONG_TEXT || !this.unescaped(text)) this.text(JSON.stringify(text));
  }

  /** Writes a string unless it may need an escape, and says whether it did. */
  private unescaped(text: string): boolean {
    const { length } = text;
    const buffer = this.reserve(3 * length);
    let at = this.length;
    buffer[at++] = Char.Quote;
    for (let index = 0; index < length; index++) {
      const code = text.charCodeAt(index);
      if (code < 0x80) {
        if (code < Char.Space || code === Char.Quote || code === Char.Backslash) return false;
        buffer[at++] = code;
        continue;
      }
      if (code < 0x800) buffer[at++] = 0xc0 | (code >> 6);
      else if (code >> 11 === 0x1b)
        return false; // A surrogate, which may stand alone.
      else {
        buffer[at++] = 0xe0 | (code >> 12);
        buffer[at++] = 0x80 | ((code >> 6) & 0x3f);
      }
      buffer[at++] = 0x80 | (code & 0x3f);
    }
    buffer[at] = Char.Quote;
    this.length = at + 1;
    return true;
  }

  /** Writes a small number of at most two decimal places, over which the engine takes long, and says whether it did. */
  private hundredths(number: number): boolean {
    const hundredths = Math.round(number * 100);
    if (!(number >= 0 && hundredths < 2 ** 30 && hundredths / 100 === number)) return false;
    const buffer = this.reserve(0);
    let whole = (hundredths / 100) | 0;
    const fraction = (hundredths | 0) - 100 * whole;
    let end = this.length + 1;
    for (let rest = whole; rest > 9; rest = (rest / 10) | 0) end++;
    for (let at = end - 1; at >= this.length; at--, whole = (whole / 10) | 0) buffer[at] = Char.Zero + (whole % 10);
    if (fraction > 0) {
      buffer[end++] = Char.Point;
      buffer[end++] = Char.Zero + ((fraction / 10) | 0);
      if (fraction % 10 > 0) buffer[end++] = Char.Zero + (fraction % 10);
    }
    this.length = end;
    return true;
  }

  byte(byte: number): void {
    this.reserve(0)[this.length++] = byte;
  }

  private reserve(size: number): Buffer {
    if (this.length + size + SLACK > this.buffer.length) this.grow(size);
    return this.buffer;
  }

  private grow(size: number): void {
    const written = this.bytes();
    this.start(Buffer.allocUnsafeSlow(2 * (written.length + size + SLACK)));
    this.buffer.set(written);
    this.length = written.length;
  }
}

function keyOf(name: string, spelling = ""): Key {
  const length = Buffer.byteLength(spelling);
  const bytes = Buffer.from(`${spelling}\0\0\0`);
  const words = Array.from({ length: Math.ceil(length / 4) }, (_, index) => bytes.readInt32LE(4 * index));
  return { name, words, length, next: undefined, first: undefined };
}
