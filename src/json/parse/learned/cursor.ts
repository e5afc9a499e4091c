import { Char } from "../char.js";
import { doubleOf } from "../long-number.js";
import { endOfString } from "../lossless.js";
import { isExact } from "../number.js";

/** From this length V8 makes a slice point into its source, which would keep a whole text alive for one string. */
const SHARED_SLICE = 13;
/** Beyond this, `JSON.parse` reads a string sooner, for all that the call costs. */
const SHORT_STRING = 256;
const EXPONENT = /[eE][+-]?\d+/y;

/** Reads are synchronous and never overlap, so all texts are copied to one of two places. */
const SHORT_TEXTS = roomFor(2 ** 17);
/** Fresh memory for each long text would set off a full collection every few texts. */
let longTexts = new WeakRef(SHORT_TEXTS);
/** Elsewhere, what is written as UTF-16LE does not read back as units. */
export const IS_LITTLE_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 1;

const GIVEN_UP = new SyntaxError("The text is left to JSON.parse");

/**
 * A place in a JSON text, and the tokens there. It throws at bad syntax and at all that parsing would lose, and never
 * says why: that is for `scan`.
 */
export class Cursor {
  /** Where the last token or value that was read ends. */
  at = 0;
  /** The greatest depth so far. */
  deepest = 0;
  /** The text, which is far quicker to index in this form, and then a zero, at which every token ends. */
  readonly units: Uint16Array;

  constructor(
    readonly text: string,
    private readonly maxDepth: number,
  ) {
    let room = text.length < SHORT_TEXTS.units.length ? SHORT_TEXTS : longTexts.deref();
    if (room === undefined || room.units.length <= text.length) {
      room = roomFor(2 * text.length);
      longTexts = new WeakRef(room);
    }
    room.bytes.write(text, "utf16le");
    this.units = room.units;
    this.units[text.length] = 0;
  }

  giveUp(): never {
    throw GIVEN_UP;
  }

  deepen(depth: number): void {
    this.deepest = depth > this.maxDepth ? this.giveUp() : depth;
  }

  /** Where the first character from `start` on stands that is no white space. */
  skipSpace(start: number): number {
    let at = start;
    while (at < this.text.length && " \n\r\t".includes(this.text[at] as string)) at++;
    return at;
  }

  /** Where the colon that comes next ends. */
  colon(start: number): number {
    const at = this.units[start] === Char.Colon ? start : this.skipSpace(start);
    return this.units[at] === Char.Colon ? at + 1 : this.giveUp();
  }

  /** A key that no generated code knows. */
  strangeKey(start: number, object: Readonly<Record<string, unknown>>, learned: ReadonlyMap<string, unknown>): string {
    const key = this.string(start);
    const isRespelt = this.at - start !== key.length + 2 && learned.has(key);
    // Besides a repeated key, this finds those such as `__proto__`, which an assignment would not create.
    if (isRespelt || object[key] !== undefined) this.giveUp();
    return key;
  }

  string(quote: number): string {
    const { text, units } = this;
    const start = quote + 1;
    for (let at = start; at < start + SHORT_STRING; at++) {
      const code = units[at] as number;
      if (code === Char.Quote) {
        this.at = at + 1;
        // Joining makes a copy, and the slice then points into that.
        return at - start < SHARED_SLICE ? text.slice(start, at) : ` ${text.slice(start, at)}`.slice(1);
      }
      if (code < Char.Space || code === Char.Backslash) break;
    }
    this.at = endOfString(text, quote);
    return JSON.parse(text.slice(quote, this.at));
  }

  number(at: number): number {
    const { units } = this;
    const start = units[at] === Char.Minus ? at + 1 : at;
    let end = start;
    let point = -1;
    let high = 0;
    let low = 0;
    let lowScale = 1;
    let code = 0;
    for (; ; end++) {
      code = units[end] as number;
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
    if (whole === 0 || point === end - 1 || (whole > 1 && units[start] === Char.Zero)) this.giveUp();

    if ((code | Char.Space) === Char.LowerE) {
      EXPONENT.lastIndex = end;
      return this.#spelt(at, EXPONENT.test(this.text) ? EXPONENT.lastIndex : this.giveUp());
    }
    const magnitude =
      point < 0 && lowScale === 1 ? high : doubleOf(high, low, lowScale, point < 0 ? 0 : end - point - 1);
    if (Number.isNaN(magnitude)) return this.#spelt(at, end);
    this.at = end;
    return start > at ? -magnitude : magnitude;
  }

  #spelt(at: number, end: number): number {
    const spelling = this.text.slice(at, end);
    this.at = end;
    return isExact(spelling) ? Number(spelling) : this.giveUp();
  }
}

function roomFor(length: number): { bytes: Buffer; units: Uint16Array } {
  const bytes = Buffer.allocUnsafeSlow(2 * length);
  return { bytes, units: new Uint16Array(bytes.buffer) };
}
