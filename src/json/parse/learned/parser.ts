import { census } from "../census.js";
import type { Decoded } from "../decode.js";
import type { ParseLimits } from "../failure.js";
import { isLossless } from "../lossless.js";
import { Cursor, IS_LITTLE_ENDIAN } from "./cursor.js";
import { generate, type Read } from "./generate.js";
import { Outline } from "./outline.js";

// But for `TEXTS_A_GAP`, these count characters of text.
/** Generated code is slow until the engine has optimized it, which pays only for a steady stream of texts. */
const FIRST_WAIT = 2 ** 23;
const LESSON = 2 ** 17;
const RACE = 2 ** 14;
const LEAST_GAP = 2 ** 19;
const LONGEST_GAP = 2 ** 26;
/** A race parses its text twice, so it must be rare among long texts too. */
const TEXTS_A_GAP = 16;
/** How much may be read while losing. It leaves time for the code to be optimized. */
const PATIENCE = 2 ** 22;

/**
 * A parser for a stream of like texts, which sees any loss as it goes. It waits, takes a lesson from what `JSON.parse`
 * returns, and generates code for the keys that it saw. For most documents that code is much the faster, but not for
 * all, so now and then the two race. If it keeps losing, the parser waits again, for longer. Neither the lesson nor
 * the clock decides anything but speed.
 */
export class LearningParser {
  #read: Read | undefined;
  #outline = new Outline();
  #wait = FIRST_WAIT;
  /** Until the lesson ends or, after it, until the next race starts. */
  #left = FIRST_WAIT;
  #gap = LEAST_GAP;
  /** By how many milliseconds the generated code is ahead in this race. */
  #lead = 0;
  #debt = 0;

  /** Nothing if the text has a fault, or is left to `JSON.parse`. */
  attempt(text: string, limits: ParseLimits): Decoded | undefined {
    if (this.#read === undefined) return undefined;
    const isRace = this.#left <= 0;
    this.#left = isRace ? this.#left - text.length : Math.max(this.#left - text.length, 0);
    return isRace ? this.#race(this.#read, text, limits) : readWhole(this.#read, text, limits.maxDepth);
  }

  /** Takes the value of a text of this length, which `attempt` did not read. */
  study(value: unknown, length: number): void {
    if (this.#read !== undefined || !IS_LITTLE_ENDIAN) return;
    this.#left -= length;
    if (this.#left < LESSON) this.#outline.learn(value);
    if (this.#left > 0) return;
    this.#read = generate(this.#outline);
    this.#outline = new Outline();
    this.#left = Math.max(LEAST_GAP, TEXTS_A_GAP * length);
    this.#debt = 0;
  }

  #race(read: Read, text: string, limits: ParseLimits): Decoded | undefined {
    const start = performance.now();
    const decoded = readWhole(read, text, limits.maxDepth);
    const middle = performance.now();
    if (decoded && census.start(limits, text).add(JSON.parse(text), 0)) isLossless(text, census);
    this.#lead += performance.now() - middle - (middle - start);
    if (this.#left <= -RACE) this.#settle(text.length);
    return decoded;
  }

  #settle(length: number): void {
    const hasWon = this.#lead > 0;
    const stake = Math.min(Math.max(LEAST_GAP, length), PATIENCE / 2);
    this.#debt = Math.max(this.#debt + (hasWon ? -stake : stake), 0);
    this.#gap = this.#debt === 0 ? Math.min(2 * this.#gap, LONGEST_GAP) : LEAST_GAP;
    this.#left = Math.max(this.#gap, TEXTS_A_GAP * length);
    this.#lead = 0;
    if (this.#debt < PATIENCE) return;
    this.#read = undefined;
    this.#wait *= 16;
    this.#left = this.#wait;
  }
}

export function readWhole(read: Read, text: string, maxDepth: number): Decoded | undefined {
  const cursor = new Cursor(text, maxDepth);
  try {
    const value = read(cursor, cursor.skipSpace(0), 1);
    if (cursor.skipSpace(cursor.at) !== text.length) return undefined;
    return { ok: true, text, value, checkedDepth: cursor.deepest };
  } catch {
    return undefined;
  }
}
