import { isPlainObject } from "../value.js";
import type { ParseLimits } from "./failure.js";
import { shortestLength } from "./number.js";

const { hasOwnProperty: isOwn } = Object.prototype;

/**
 * One pass over a value, which confirms that it is JSON within the limits, and takes the measures that show whether
 * parsing lost any of its text. Generated validators take the census as they go, in validate/ajv/tally.ts.
 * A member whose value is `undefined` is absent, as it is to `JSON.stringify`.
 */
export class Census {
  /** Whether the value has just come from `JSON.parse`. */
  hasText = false;
  keys = 0;
  /** No text of the value is shorter. */
  size = 0;
  /** Whether a text of that very length has only exact numbers. If not, each further number counts as one character. */
  isMeasuring = false;
  /** The greatest `size`. It also ends a pass over shared parts that multiply. */
  most = 0;
  /** How many more levels may open at the place that the pass has reached. */
  room = 0;

  start({ maxBytes, maxDepth }: ParseLimits, text?: string): this {
    this.hasText = text !== undefined;
    this.keys = 0;
    this.size = 0;
    // A text that is spaced out is longer than `size` anyway.
    this.isMeasuring = text !== undefined && text[text.indexOf(":") + 1] !== " ";
    this.most = Math.min(maxBytes, 2 ** 30 - 1) | 0;
    this.room = maxDepth | 0;
    return this;
  }

  /** Counts a value that stands `depth` levels below that place. */
  add(value: unknown, depth: number): boolean {
    if (typeof value === "string") this.size += value.length + 2;
    else if (value === null || value === true) this.size += 4;
    else if (value === false) this.size += 5;
    else if (typeof value === "number") return Number.isFinite(value) && this.addSums(this.measure(value), 0);
    else return typeof value === "object" && this.#addContainer(value, depth, undefined);
    return this.size <= this.most;
  }

  /** What a number adds to `size`. */
  measure(value: number): number {
    const length = this.isMeasuring ? shortestLength(value) : 0;
    if (length === 0) this.isMeasuring = false;
    return length || 1;
  }

  addSums(size: number, keys: number): boolean {
    this.size += size;
    this.keys += keys;
    return this.size <= this.most;
  }

  /** Counts all of a value but the part that `segments` lead to, and moves to that place. */
  addAround(value: unknown, segments: readonly string[]): boolean {
    let container = value as Record<string, unknown>;
    for (let index = 0; index < segments.length; index++) {
      const segment = segments[index] as string;
      if (!this.#addContainer(container, 0, segment)) return false;
      this.room--;
      container = container[segment] as Record<string, unknown>;
    }
    return true;
  }

  #addContainer(container: object, depth: number, except: string | undefined): boolean {
    if (depth >= this.room) return false;
    if (Array.isArray(container)) {
      const skipped = except === undefined ? -1 : Number(except);
      for (let index = 0; index < container.length; index++) {
        if (index !== skipped && !this.add(container[index], depth + 1)) return false;
      }
      return this.addSums(Math.max(container.length + 1, 2), 0);
    }
    if (!this.hasText && !isPlainObject(container)) return false;
    let keys = 0;
    let characters = 0;
    for (const key in container) {
      const member = (container as Record<string, unknown>)[key];
      // In this form, and within for-in, the engine drops the test.
      if (member === undefined || !isOwn.call(container, key)) continue;
      keys++;
      characters += key.length;
      if (key !== except && !this.add(member, depth + 1)) return false;
    }
    // Each key has two quotes, a colon, and a comma or the closing brace.
    return this.addSums(Math.max(characters + 4 * keys + 1, 2), keys);
  }
}

/** Passes are synchronous and never overlap, so all share one. */
export const census = new Census();

export { isPlainObject };
