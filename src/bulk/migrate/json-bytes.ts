import { Char } from "../../json/parse/char.js";
import type { Utf8Source } from "../input/utf8-source.js";
import { Spelt } from "./numbers/spelt.js";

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
 * Writes values as `JSON.stringify` would, but straight into UTF-8, and with the spellings of `Spelt` numbers. That takes
 * less than half as long as making the text, joining it to the rest of its record, and encoding it.
 */
export class JsonBytes {
  length = 0;
  private buffer: Buffer = Buffer.alloc(0);
  private view: DataView = new DataView(this.buffer.buffer);
  private readonly keys = new Map<string, Key>();
  private readonly root: Key = keyOf("");
  /** One level of indentation. */
  private step = "";

  /** The strings that `source` holds are copied from there. */
  constructor(private readonly source: Utf8Source) {}

  /** Starts anew in this memory, and moves to more when it is full. */
  start(room: Uint8Array): void {
    this.buffer = Buffer.from(room.buffer, room.byteOffset, room.length);
    this.view = new DataView(room.buffer, room.byteOffset, room.length);
    this.length = 0;
  }

  bytes(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  copy(bytes: Buffer, start = 0, end = bytes.length): void {
    const buffer = this.reserve(end - start);
    if (end - start > 100) buffer.set(end - start < bytes.length ? bytes.subarray(start, end) : bytes, this.length);
    else for (let from = start, to = this.length; from < end; ) buffer[to++] = bytes[from++] as number;
    this.length += end - start;
  }

  /**
   * Takes a value that is known to be JSON, but for members that are `undefined`. With a `margin`, which is a line break
   * and the indentation of the value's last line, it is laid out over several lines.
   */
  write(value: unknown, margin = "", step = ""): void {
    this.step = step;
    this.value(value, this.root, margin);
  }

  private value(value: unknown, holder: Key, margin: string): void {
    if (typeof value === "string") this.string(value);
    else if (typeof value === "number") {
      if (!this.hundredths(value)) this.ascii(String(value));
    } else if (typeof value !== "object" || value === null)
      this.ascii(value === null ? "null" : value ? "true" : "false");
    else if (Array.isArray(value)) this.array(value, holder, margin);
    else if (value instanceof Spelt) this.ascii(value.spelling);
    else this.object(value as Record<string, unknown>, holder, margin);
  }

  private array(items: unknown[], holder: Key, margin: string): void {
    const inner = margin && margin + this.step;
    this.byte(Char.OpenBracket);
    for (let index = 0; index < items.length; index++) {
      if (index > 0) this.byte(Char.Comma);
      if (inner) this.ascii(inner);
      this.value(items[index], holder, inner);
    }
    if (margin && items.length > 0) this.ascii(margin);
    this.byte(Char.CloseBracket);
  }

  private object(object: Record<string, unknown>, holder: Key, margin: string): void {
    const inner = margin && margin + this.step;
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
      this.byte(last === undefined ? Char.OpenBrace : Char.Comma);
      if (inner) this.ascii(inner);
      this.reserve(key.length);
      const { view, length: at } = this;
      const { words } = key;
      for (let index = 0; index < words.length; index++) view.setInt32(at + 4 * index, words[index] as number, true);
      this.length = at + key.length;
      if (key === this.root) this.text(`${JSON.stringify(name)}:`);
      if (inner) this.byte(Char.Space);
      this.value(member, key, inner);
      last = key;
    }
    if (last === undefined) this.byte(Char.OpenBrace);
    else if (margin) this.ascii(margin);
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
    if (this.source.find(text)) this.found();
    else if (text.length >= LONG_TEXT || !this.unescaped(text)) this.text(JSON.stringify(text));
  }

  private found(): void {
    const { view: source, start, end } = this.source;
    const buffer = this.reserve(end - start);
    const { view, length: at } = this;
    buffer[at] = Char.Quote;
    for (let from = start, to = at + 1; from < end; from += 4, to += 4)
      view.setInt32(to, source.getInt32(from, true), true);
    this.length = at + end - start + 2;
    buffer[this.length - 1] = Char.Quote;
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

  private text(text: string): void {
    // A UTF-16 unit takes at most three bytes.
    const written = this.reserve(3 * text.length).write(text, this.length);
    this.length += written;
  }

  ascii(text: string): void {
    const buffer = this.reserve(text.length);
    for (let index = 0; index < text.length; index++) buffer[this.length++] = text.charCodeAt(index);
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
