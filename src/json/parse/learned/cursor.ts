import { Char } from "../char.js";
import { doubleOf } from "../long-number.js";
import { isExact } from "../number.js";
import { bucketOf, type Shape, type Shapes } from "./shape.js";
import { LONG_TEXT, type Source } from "./source.js";

/** Where more different keys than this have come at one place, they are likely to be data. */
const USUAL_CHILDREN = 24;
const SHORT_NUMBER = 9;
const FEW_ESCAPES = 32;
/** What a backslash and each byte stand for, if they are a whole escape. */
const ESCAPED = Array.from({ length: 256 }, (_, code) => {
  return '"\\/\b\f\n\r\t'.charAt('"\\/bfnrt'.indexOf(String.fromCharCode(code)));
});

/** Little-endian words. */
enum Word {
  True = 0x65757274,
  Null = 0x6c6c756e,
  /** What follows the `f` of `false`. */
  Alse = 0x65736c61,
}

/** What each of these gains over `JSON.parse` and its check for loss, in units of about 20 ns. */
enum Gain {
  KnownKey = 3,
  Number = 1,
  LongNumber = 4,
  OtherKey = -2,
  EscapedString = -8,
  EscapedInLongText = -40,
}

/** How far the parser may fall behind, and how much of a lead it keeps. */
export const PATIENCE = 2 ** 17;

const GIVEN_UP = new SyntaxError("The text is left to JSON.parse");

/**
 * Reads one JSON text. A key that a shape expects is compared where it stands, and cannot be a repeated one. It throws
 * at bad syntax and at all that parsing would lose, and never says why: that is for `scan`.
 */
export class Cursor {
  /** The greatest depth so far. */
  deepest = 0;
  gain = 0;
  /** False while JavaScript would spell each number as the text does. */
  mayHaveOddNumber = false;
  /** Where the last value that was read ends. */
  private at = 0;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  /** The values of the objects that are open, outermost first. */
  private readonly values: unknown[];

  constructor(
    private readonly source: Source,
    private readonly shapes: Shapes,
    private readonly maxDepth: number,
  ) {
    this.bytes = source.bytes;
    this.view = source.view;
    // With constants, the engine would share the array until it is written to, and each write would then be a slow one.
    this.values = [this, this, this, this, this, this, this, this, this, this, this, this];
  }

  whole(start: number, end: number): unknown {
    const value = this.value(start, this.shapes.root, 0, 0);
    return this.skipSpace(this.at) === end ? value : giveUp();
  }

  /** Shapes for an object here start at `root`, and `values` is free from `top` on. */
  private value(start: number, root: Shape, top: number, depth: number): unknown {
    let at = start;
    let code = this.bytes[at] as number;
    if (code <= Char.Space) {
      at = this.skipSpace(at);
      code = this.bytes[at] as number;
    }
    if (code === Char.Quote) return this.string(at);
    if (code <= Char.Nine) return code < Char.Zero ? this.number(at) : this.shortNumber(at);
    if (code === Char.OpenBrace || code === Char.OpenBracket) {
      if (depth >= this.deepest) this.deepest = depth < this.maxDepth ? depth + 1 : giveUp();
      return code === Char.OpenBrace ? this.object(at, root, top, depth + 1) : this.array(at, root, top, depth + 1);
    }
    const word = this.view.getInt32(at, true);
    this.at = at + 4;
    if (word === Word.True) return true;
    if (word === Word.Null) return null;
    this.at = at + 5;
    return code === Char.LowerF && this.view.getInt32(at + 1, true) === Word.Alse ? false : giveUp();
  }

  private array(start: number, root: Shape, top: number, depth: number): unknown[] {
    const { bytes } = this;
    let at = start + 1;
    if ((bytes[at] as number) <= Char.Space) at = this.skipSpace(at);
    let items: unknown[] | undefined;
    if (bytes[at] !== Char.CloseBracket) {
      for (; ; at++) {
        const item = bytes[at] === Char.Quote ? this.string(at) : this.value(at, root, top, depth);
        // Many arrays have one item, and the first `push` makes room for seventeen.
        if (items === undefined) items = [item];
        else items.push(item);
        at = this.at;
        if (bytes[at] === Char.Comma) continue;
        if (bytes[at] !== Char.CloseBracket) at = this.skipSpace(at);
        if (bytes[at] !== Char.Comma) break;
      }
      if (bytes[at] !== Char.CloseBracket) giveUp();
    }
    this.at = at + 1;
    return items ?? [];
  }

  private object(start: number, root: Shape, bottom: number, depth: number): object {
    const { bytes, values } = this;
    let at = start + 1;
    let shape = root;
    let top = bottom;
    // One object adds few more shapes than it found, so that keys which are data do not use up the room.
    let lessons = 1;
    for (; ; at++) {
      if (bytes[at] !== Char.Quote) {
        at = this.skipSpace(at);
        if (top === bottom && bytes[at] === Char.CloseBrace) break;
        if (bytes[at] !== Char.Quote) giveUp();
      }
      let next = this.expected(shape, at + 1);
      if (next === undefined) next = lessons-- > 0 ? this.learn(shape, at) : undefined;
      else if (shape.children <= USUAL_CHILDREN) lessons += 3;
      if (next === undefined) return this.otherMembers(shape.build(values, bottom), at, shape, top, depth);
      shape = next;
      at += shape.spellingLength + 1;
      at = bytes[at] === Char.Colon ? at + 1 : this.colon(at);
      let code = bytes[at] as number;
      if (code === Char.Space) code = bytes[++at] as number;
      let value: unknown;
      if (code === Char.Quote) value = this.string(at);
      else if (code >= Char.Zero && code <= Char.Nine) value = this.shortNumber(at);
      else value = this.value(at, shape.inner as Shape, top, depth);
      if (top < values.length) values[top] = value;
      else values.push(value);
      top++;
      at = this.at;
      if (bytes[at] === Char.Comma) continue;
      if (bytes[at] !== Char.CloseBrace) at = this.skipSpace(at);
      if (bytes[at] !== Char.Comma) break;
    }
    if (bytes[at] !== Char.CloseBrace) giveUp();
    this.at = at + 1;
    this.gain += Gain.KnownKey * (top - bottom);
    return shape.build(values, bottom);
  }

  /** The child of a shape whose key starts at `at`. */
  private expected(shape: Shape, at: number): Shape | undefined {
    const { view } = this;
    const first = shape.buckets === undefined ? shape.child : shape.buckets[this.bucketAt(at)];
    const low = view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    for (let child = first; child !== undefined; child = child.sibling) {
      if ((((low ^ child.low) & child.lowMask) | ((high ^ child.high) & child.highMask)) !== 0) continue;
      const last = child.spellingLength - 8;
      let done = 0;
      // A double of ASCII is neither zero nor NaN, so it equals only the same bytes.
      while (done < last && view.getFloat64(at + Math.min(done + 8, last), true) === child.rest[done >> 3]) done += 8;
      if (done >= last) return child;
    }
    return undefined;
  }

  private bucketAt(start: number): number {
    const { bytes } = this;
    const end = this.endOfRun(start);
    return end - start < 2 ? 0 : bucketOf(end - start, bytes[end - 2] as number, bytes[end - 1] as number);
  }

  /** A new child, for a key that has none. */
  private learn(shape: Shape, quote: number): Shape | undefined {
    const key = this.string(quote);
    this.gain -= Gain.KnownKey;
    return this.at - quote === key.length + 2 ? this.shapes.extend(shape, key) : undefined;
  }

  /** The rest of an object, from a key that has no shape. Objects in its values have the shapes of a sibling's. */
  private otherMembers(object: Record<string, unknown>, start: number, shape: Shape, top: number, depth: number) {
    const { bytes } = this;
    const root = shape.child?.inner ?? shape.inner ?? shape;
    let at = start;
    for (; ; at = this.skipSpace(at + 1)) {
      const key = bytes[at] === Char.Quote ? this.string(at) : giveUp();
      // Besides a repeated key, this finds those such as `__proto__`, which an assignment would not create.
      if (key in object) giveUp();
      object[key] = this.value(this.colon(this.at), root, top, depth);
      this.lose(Gain.OtherKey);
      at = this.skipSpace(this.at);
      if (bytes[at] !== Char.Comma) break;
    }
    this.at = bytes[at] === Char.CloseBrace ? at + 1 : giveUp();
    return object;
  }

  private lose(gain: number): void {
    this.gain += gain;
    if (this.gain < -PATIENCE) giveUp();
  }

  /** Where the first character from `start` on stands that is no white space. */
  private skipSpace(start: number): number {
    const { bytes } = this;
    let at = start;
    for (let code = bytes[at] as number; code <= Char.Space; code = bytes[++at] as number) {
      if (code !== Char.Space && code !== Char.LineFeed && code !== Char.Return && code !== Char.Tab) break;
    }
    return at;
  }

  /** Where the colon that comes next ends. */
  private colon(start: number): number {
    const at = this.skipSpace(start);
    return this.bytes[at] === Char.Colon ? at + 1 : giveUp();
  }

  private string(quote: number): string {
    const end = this.endOfRun(quote + 1);
    if (this.bytes[end] !== Char.Quote) return this.escapedString(quote, end);
    this.at = end + 1;
    return this.source.piece(quote + 1, end);
  }

  /** Where the next control character, quote or backslash stands. Such a byte borrows in one of the subtractions. */
  private endOfRun(start: number): number {
    const { view } = this;
    for (let at = start; ; at += 4) {
      const word = view.getInt32(at, true);
      const borrows = (word - 0x20202020) | ((word ^ 0x22222222) - 0x01010101) | ((word ^ 0x5c5c5c5c) - 0x01010101);
      const stops = borrows & ~word & 0x80808080;
      if (stops !== 0) return at + ((31 - Math.clz32(stops & (0 - stops))) >> 3);
    }
  }

  /**
   * Short escapes are joined here, sooner than `JSON.parse` has started; but not in a long text, where the collector
   * would move each piece. `stop` ends the first run.
   */
  private escapedString(quote: number, stop: number): string {
    const { bytes } = this;
    let joined = "";
    let end = stop;
    for (let start = quote + 1, escapes = 0; escapes <= FEW_ESCAPES && quote < LONG_TEXT; escapes++) {
      if (bytes[end] === Char.Quote) {
        this.at = end + 1;
        return joined + this.source.piece(start, end);
      }
      const meant = bytes[end] === Char.Backslash ? (ESCAPED[bytes[end + 1] as number] as string) : "";
      if (meant === "") break;
      joined += start === end ? meant : this.source.piece(start, end) + meant;
      start = end + 2;
      end = this.endOfRun(start);
    }
    while (bytes[end] === Char.Backslash && bytes[end + 1] !== 0) end = this.endOfRun(end + 2);
    this.at = bytes[end] === Char.Quote ? end + 1 : giveUp();
    this.lose((quote < LONG_TEXT ? Gain.EscapedString : Gain.EscapedInLongText) - ((this.at - quote) >> 6));
    return JSON.parse(this.source.slice(quote, this.at));
  }

  /** Most numbers have no sign, no exponent, and so few digits that they make a small integer. */
  private shortNumber(start: number): number {
    // Four digits so far ahead are mostly part of a long number, which would be read twice.
    const ahead = this.view.getInt32(start + 5, true);
    if ((((ahead - 0x30303030) | (ahead + 0x46464646)) & 0x80808080) === 0) return this.number(start);
    const { bytes } = this;
    let end = start;
    let digits = 0;
    let scale = 0;
    for (let code = bytes[end] as number; ; code = bytes[++end] as number) {
      if (code >= Char.Zero && code <= Char.Nine) {
        digits = (Math.imul(digits, 10) + code - Char.Zero) | 0;
        scale = Math.imul(scale, 10);
      } else if (code === Char.Point && scale === 0) scale = 1;
      else if ((code | Char.Space) === Char.LowerE) return this.number(start);
      else break;
      if (end - start === SHORT_NUMBER) return this.number(start);
    }
    const hasStrayZero = bytes[start] === Char.Zero && end - start > 1 && bytes[start + 1] !== Char.Point;
    if (scale === 1 || hasStrayZero) giveUp();
    this.at = end;
    this.gain += Gain.Number;
    if (scale === 0) return digits;
    if (bytes[end - 1] === Char.Zero || scale > 1e6) this.mayHaveOddNumber = true;
    return digits / scale;
  }

  private number(at: number): number {
    const { bytes } = this;
    const start = bytes[at] === Char.Minus ? at + 1 : at;
    let end = start;
    let point = -1;
    let high = 0;
    let low = 0;
    let lowScale = 1;
    let code = 0;
    for (; ; end++) {
      code = bytes[end] as number;
      if (code < Char.Zero || code > Char.Nine) {
        if (code !== Char.Point || point >= 0) break;
        point = end;
      } else if (high < 1e7) {
        high = high * 10 + (code - Char.Zero);
      } else {
        low = low * 10 + (code - Char.Zero);
        lowScale *= 10;
      }
    }
    const whole = (point < 0 ? end : point) - start;
    if (whole === 0 || point === end - 1 || (whole > 1 && bytes[start] === Char.Zero)) giveUp();

    if ((code | Char.Space) === Char.LowerE) {
      end += bytes[end + 1] === Char.Plus || bytes[end + 1] === Char.Minus ? 2 : 1;
      while ((bytes[end] as number) >= Char.Zero && (bytes[end] as number) <= Char.Nine) end++;
      return this.spelt(at, end);
    }
    const magnitude =
      point < 0 && lowScale === 1 ? high : doubleOf(high, low, lowScale, point < 0 ? 0 : end - point - 1);
    if (Number.isNaN(magnitude)) return this.spelt(at, end);
    this.at = end;
    this.gain += lowScale === 1 ? Gain.Number : Gain.LongNumber;
    if (magnitude < 1e-6 || end - start > 15 || (point >= 0 && bytes[end - 1] === Char.Zero)) {
      this.mayHaveOddNumber = true;
    }
    return start > at ? -magnitude : magnitude;
  }

  private spelt(at: number, end: number): number {
    const spelling = this.source.slice(at, end);
    this.at = end;
    this.mayHaveOddNumber = true;
    return isExact(spelling) ? Number(spelling) : giveUp();
  }
}

function giveUp(): never {
  throw GIVEN_UP;
}
