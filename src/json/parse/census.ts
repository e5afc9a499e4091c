import type { ParseLimits } from "./failure.js";

const { hasOwnProperty: isOwn } = Object.prototype;

/**
 * One pass over a value, which confirms that it is JSON within the limits, and counts its keys and numbers so that
 * they can be held against those of its text. Generated validators take the census as they go, by the same fields.
 * A member whose value is `undefined` is absent, as it is to `JSON.stringify`.
 */
export class Census {
  keys = 0;
  items = 0;
  numbers = 0;
  /** How many keys, and how many items, there may be. It ends a pass over shared parts that multiply. */
  most = 0;
  /** How many more levels may open at the place that the pass has reached. */
  room = 0;

  start({ maxBytes, maxDepth }: ParseLimits): this {
    this.keys = 0;
    this.items = 0;
    this.numbers = 0;
    this.most = Math.min(maxBytes, 2 ** 30 - 1) | 0;
    this.room = maxDepth | 0;
    return this;
  }

  /** Counts a value that stands `depth` levels below that place. */
  add(value: unknown, depth: number): boolean {
    if (typeof value === "string" || typeof value === "boolean" || value === null) return true;
    if (typeof value === "number") {
      this.numbers++;
      return Number.isFinite(value);
    }
    return typeof value === "object" && this.#addContainer(value, depth, undefined);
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
      this.items += container.length;
      const skipped = except === undefined ? -1 : Number(except);
      for (let index = 0; index < container.length; index++) {
        if (index !== skipped && !this.add(container[index], depth + 1)) return false;
      }
      return this.items <= this.most;
    }
    if (!isPlainObject(container)) return false;
    for (const key in container) {
      const member = (container as Record<string, unknown>)[key];
      // In this form, and within for-in, the engine drops the test.
      if (member === undefined || !isOwn.call(container, key)) continue;
      this.keys++;
      if (typeof member !== "string" && key !== except && !this.add(member, depth + 1)) return false;
    }
    return this.keys <= this.most;
  }
}

/** Passes are synchronous and never overlap, so all share one. */
export const census = new Census();

/** Made by a literal or by `JSON.parse`, in any realm, or without a prototype. */
export function isPlainObject(object: object): boolean {
  if (object.constructor === Object) return true;
  const prototype = Object.getPrototypeOf(object);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}
