import { Char } from "../../json/parse/char.js";
import { LONG_STRING, type Utf8Source } from "../input/utf8-source.js";
import { Spelt } from "./numbers/spelt.js";

/** The bytes of `,"name":` as little-endian words, and the key that came after it last time. */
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
/** From this length, the engine's own copying repays the cost of calling it. */
const LONG_TEXT = 100;
/** Room for any number or short string, and for the punctuation around a value. */
const SLACK = 64;

/**
 * Writes values as `JSON.stringify` would, but straight into UTF-8, and with the spellings of `Spelt` numbers. That takes
 * less than half as long as making the text and encoding it. Each private method takes the offset to write at, and gives
 * the one after what it wrote.
 */
export class JsonBytes {
  length = 0;
  private buffer: Buffer = Buffer.alloc(0);
  private view: DataView = new DataView(this.buffer.buffer);
  private room = -SLACK;
  private readonly keys = new Map<string, Key>();
  private readonly root: Key = keyOf("");
  /** One level of indentation. */
  private step = "";

  /** The strings that `source` holds are copied from there. */
  constructor(private readonly source: Utf8Source) {}

  /** Starts anew in this memory, and moves to more when it is full. */
  start(memory: Uint8Array): void {
    this.buffer = Buffer.from(memory.buffer, memory.byteOffset, memory.length);
    this.view = new DataView(memory.buffer, memory.byteOffset, memory.length);
    this.room = memory.length - SLACK;
    this.length = 0;
  }

  bytes(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  copy(bytes: Buffer, start = 0, end = bytes.length): void {
    const buffer = this.reserve(this.length, end - start);
    if (end - start > LONG_TEXT)
      buffer.set(end - start < bytes.length ? bytes.subarray(start, end) : bytes, this.length);
    else for (let from = start, to = this.length; from < end; ) buffer[to++] = bytes[from++] as number;
    this.length += end - start;
  }

  add(ascii: string): void {
    this.length = this.ascii(ascii, this.length);
  }

  /**
   * Takes a value that is known to be JSON, but for members that are `undefined`. With a `margin`, which is a line break
   * and the indentation of the value's last line, it is laid out over several lines.
   */
  write(value: unknown, margin?: string, step = ""): void {
    this.step = step;
    this.length = this.value(value, this.length, this.root, margin);
  }

  private value(value: unknown, at: number, holder: Key, margin: string | undefined): number {
    if (typeof value === "string") return this.string(value, at);
    if (typeof value === "number") return this.number(value, at);
    if (typeof value !== "object" || value === null)
      return this.ascii(value === null ? "null" : value ? "true" : "false", at);
    if (Array.isArray(value)) return this.array(value, at, holder, margin);
    return value instanceof Spelt ? this.ascii(value.spelling, at) : this.object(value as never, at, holder, margin);
  }

  private array(items: unknown[], start: number, holder: Key, margin: string | undefined): number {
    const inner = margin === undefined ? margin : margin + this.step;
    let at = start;
    for (let index = 0; index < items.length; index++) {
      this.reserve(at, 0)[at++] = Char.Comma;
      at = this.value(items[index], inner === undefined ? at : this.ascii(inner, at), holder, inner);
    }
    return this.enclose(start, at, Char.OpenBracket, margin);
  }

  private object(object: Record<string, unknown>, start: number, holder: Key, margin: string | undefined): number {
    const inner = margin === undefined ? margin : margin + this.step;
    let at = start;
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
      if (inner !== undefined) at = this.ascii(": ", this.string(name, this.ascii(`,${inner}`, at)));
      else if (key.length === 0) at = this.ascii(":", this.string(name, this.ascii(",", at)));
      else {
        this.reserve(at, key.length);
        const { view } = this;
        const { words } = key;
        for (let index = 0; index < words.length; index++) view.setInt32(at + 4 * index, words[index] as number, true);
        at += key.length;
      }
      at = this.value(member, at, key, inner);
      last = key;
    }
    return this.enclose(start, at, Char.OpenBrace, margin);
  }

  /** Each member or item comes after a comma, and the first comma becomes the opening bracket. */
  private enclose(start: number, end: number, opener: Char, margin: string | undefined): number {
    const at = end === start ? end + 1 : margin === undefined ? end : this.ascii(margin, end);
    const buffer = this.reserve(at, 0);
    buffer[start] = opener;
    buffer[at] = opener === Char.OpenBrace ? Char.CloseBrace : Char.CloseBracket;
    return at + 1;
  }

  /** The root, which has no bytes, stands for the keys that are not kept. */
  private keyFor(name: string): Key {
    const known = this.keys.get(name);
    if (known !== undefined || this.keys.size === MOST_KEYS || name.length > LONGEST_KEY) return known ?? this.root;
    const key = keyOf(name, `,${JSON.stringify(name)}:`);
    this.keys.set(name, key);
    return key;
  }

  private string(text: string, start: number): number {
    if (text.length >= LONG_STRING) return this.copied(text, start);
    const buffer = this.reserve(start, 0);
    let at = start;
    buffer[at++] = Char.Quote;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code < Char.Space || code > 0x7f || code === Char.Quote || code === Char.Backslash)
        return this.copied(text, start);
      buffer[at++] = code;
    }
    buffer[at] = Char.Quote;
    return at + 1;
  }

  private copied(text: string, at: number): number {
    if (!this.source.find(text)) return this.stringified(text, at);
    const { view: stored, start, end } = this.source;
    const buffer = this.reserve(at, end - start);
    const { view } = this;
    for (let from = start, to = at + 1; from < end; from += 4, to += 4)
      view.setInt32(to, stored.getInt32(from, true), true);
    const closing = at + 1 + end - start;
    buffer[at] = Char.Quote;
    buffer[closing] = Char.Quote;
    return closing + 1;
  }

  private stringified(text: string, at: number): number {
    const json = JSON.stringify(text);
    return at + this.reserve(at, 3 * json.length).write(json, at);
  }

  /** The engine takes long over a number, and most are small and have at most two decimal places. */
  private number(number: number, at: number): number {
    const hundredths = Math.round(number * 100);
    if (!(number >= 0 && hundredths < 2 ** 30 && hundredths / 100 === number)) return this.ascii(String(number), at);
    const buffer = this.reserve(at, 0);
    let whole = ((hundredths | 0) / 100) | 0;
    const fraction = (hundredths | 0) - 100 * whole;
    let end = at + 1;
    for (let rest = whole; rest > 9; rest = (rest / 10) | 0) end++;
    for (let digit = end - 1; digit >= at; digit--, whole = (whole / 10) | 0) buffer[digit] = Char.Zero + (whole % 10);
    if (fraction > 0) {
      buffer[end++] = Char.Point;
      buffer[end++] = Char.Zero + ((fraction / 10) | 0);
      if (fraction % 10 > 0) buffer[end++] = Char.Zero + (fraction % 10);
    }
    return end;
  }

  private ascii(text: string, at: number): number {
    const buffer = this.reserve(at, text.length);
    for (let index = 0; index < text.length; index++) buffer[at + index] = text.charCodeAt(index);
    return at + text.length;
  }

  private reserve(at: number, size: number): Buffer {
    if (at + size > this.room) this.grow(at + size);
    return this.buffer;
  }

  private grow(size: number): void {
    const { buffer, length } = this;
    this.start(Buffer.allocUnsafeSlow(2 * (size + SLACK)));
    this.buffer.set(buffer);
    this.length = length;
  }
}

function keyOf(name: string, spelling = ""): Key {
  const length = Buffer.byteLength(spelling);
  const bytes = Buffer.from(`${spelling}\0\0\0`);
  const words = Array.from({ length: Math.ceil(length / 4) }, (_, index) => bytes.readInt32LE(4 * index));
  return { name, words, length, next: undefined, first: undefined };
}
