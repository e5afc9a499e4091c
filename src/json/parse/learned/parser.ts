import { canGenerateCode } from "../../code-generation.js";
import type { CheckingParser, Decoded } from "../decoded.js";
import { Cursor, PATIENCE } from "./cursor.js";
import { Shapes } from "./shape.js";
import { canCopyText, type Source, TextSource } from "./source.js";

/** In characters. The parser is slow until the engine has optimized it, which a few texts do not pay for. */
const FIRST_WAIT = 2 ** 15;
const LONG_WAIT = 2 ** 24;
const TEXTS_TO_WAIT = 16;

/**
 * A parser for a stream of like texts, which learns the keys of their objects as it reads. For most documents it is
 * faster than `JSON.parse`, but not where keys are data or text is all prose. It estimates what it gains, and where it
 * keeps losing, it forgets what it learned and waits. None of that decides anything but speed.
 */
export class LearningParser implements CheckingParser {
  #shapes: Shapes | undefined;
  #lead = 0;
  #wait: number;

  constructor(wait = FIRST_WAIT) {
    this.#wait = wait;
  }

  attempt(text: string, maxDepth: number): Decoded | undefined {
    return this.isReady(text.length) ? this.read(new TextSource(text), 0, text.length, maxDepth, text) : undefined;
  }

  /** Whether to `read` the next text, which has this length. */
  isReady(length: number): boolean {
    return (this.#shapes ?? this.#start(length)) !== undefined;
  }

  /** As `attempt`, for the text between two offsets of a source. */
  read(source: Source, start: number, end: number, maxDepth: number, text?: string): Decoded | undefined {
    const cursor = new Cursor(source, this.#shapes as Shapes, maxDepth);
    let value: unknown;
    try {
      value = cursor.whole(start, end);
    } catch {
      cursor.gain = Math.min(cursor.gain, 0) - 100 - ((end - start) >> 4);
    }
    this.#lead = Math.min(this.#lead + cursor.gain, PATIENCE);
    if (this.#lead < -PATIENCE) {
      this.#shapes = undefined;
      this.#wait = Math.max(LONG_WAIT, TEXTS_TO_WAIT * (end - start));
    }
    const { deepest: checkedDepth, mayHaveOddNumber } = cursor;
    return value === undefined ? undefined : { ok: true, text, value, checkedDepth, mayHaveOddNumber };
  }

  /** Without generated code, objects take longer to build than `JSON.parse` takes. */
  #start(length: number): Shapes | undefined {
    const isDue = this.#wait <= 0;
    this.#wait = isDue ? LONG_WAIT : this.#wait - length;
    this.#lead = 0;
    if (isDue && canCopyText() && canGenerateCode()) this.#shapes = new Shapes();
    return this.#shapes;
  }
}
