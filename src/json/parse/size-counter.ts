import { hasPlainPrototype } from "../value.js";
import type { ParseLimits } from "./failure.js";

/**
 * One walk over a value, which confirms that it is JSON within the limits, and counts what shows whether parsing lost
 * any of its text. Generated validators count as they go, in validate/ajv/counting.ts.
 * A member whose value is `undefined` is absent, as it is to `JSON.stringify`.
 */
export class SizeCounter {
  keys = 0;
  hasNumber = false;
  /** The value's characters, with one for each number. */
  size = 0;
  /** It also ends a walk over shared parts that multiply. */
  maxSize = 0;
  /** How many more levels may open at the place that the walk has reached. */
  room = 0;
  /** Whether the value has just come from `JSON.parse`. */
  hasText = false;

  start({ maxBytes, maxDepth }: ParseLimits, hasText = false): this {
    this.keys = 0;
    this.hasNumber = false;
    this.size = 0;
    this.maxSize = maxBytes < 2 ** 30 ? maxBytes | 0 : 2 ** 30 - 1;
    this.room = maxDepth | 0;
    this.hasText = hasText;
    return this;
  }

  /** Counts a value that stands `depth` levels below that place. */
  add(value: unknown, depth: number): boolean {
    if (typeof value === "string") this.size += value.length + 2;
    else if (value === null || value === true) this.size += 4;
    else if (value === false) this.size += 5;
    else if (typeof value === "object") return this.#addContainer(value, depth, undefined);
    else if (!Number.isFinite(value)) return false;
    else {
      this.size++;
      this.hasNumber = true;
    }
    return this.size <= this.maxSize;
  }

  addSums(size: number, keys: number): boolean {
    this.size += size;
    this.keys += keys;
    return this.size <= this.maxSize;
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

  /** Counts an array's brackets and commas. */
  addArray(length: number, depth: number): boolean {
    return depth < this.room && this.addSums(Math.max(length + 1, 2), 0);
  }

  /** Whether an object is plain, and may stand at that depth. */
  admits(object: object, depth: number): boolean {
    return depth < this.room && (this.hasText || hasPlainPrototype(object));
  }

  /** Counts an object's keys, whose `characters` may include those of values. Each key has two quotes, a colon, and a comma or the closing brace. */
  addKeys(keys: number, characters: number): boolean {
    return this.addSums(Math.max(characters + 4 * keys + 1, 2), keys);
  }

  #addContainer(container: object, depth: number, except: string | undefined): boolean {
    if (Array.isArray(container)) {
      if (!this.addArray(container.length, depth)) return false;
      const skipped = except === undefined ? -1 : Number(except);
      for (let index = 0; index < container.length; index++) {
        const item = container[index];
        if (index === skipped) continue;
        if (typeof item === "string") this.size += item.length + 2;
        else if (!this.add(item, depth + 1)) return false;
      }
      return this.size <= this.maxSize;
    }
    if (!this.admits(container, depth)) return false;
    // One object that the engine keeps as a hash table would make a for-in here slow for all others, for good.
    const keys = Object.keys(container);
    const values = Object.values(container);
    let present = 0;
    let characters = 0;
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index] as string;
      const member = values[index];
      if (member === undefined) continue;
      present++;
      characters += key.length;
      if (except !== undefined && key === except) continue;
      if (typeof member === "string") characters += member.length + 2;
      else if (!this.add(member, depth + 1)) return false;
    }
    return this.addKeys(present, characters);
  }
}
