/** Differs between processes, so that no input is made of values that collide. */
const SEED = (Math.random() * 2 ** 32) | 0;
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** A hash that took more rounds than this is kept, or nested `uniqueItems` would take it again at every level. */
const WORTH_KEEPING = 256;

/** Asked for its hasher only at an object or an array. */
export interface Hashing {
  readonly hasher: Hasher;
}

/** Hashes values that do not change while it lives. */
export class Hasher {
  #kept: Map<object, number> | undefined;
  #rounds = 0;

  /** The same for values that JSON Schema holds equal. */
  of(value: unknown): number {
    if (typeof value === "string") {
      let hash = SEED;
      for (let index = 0; index < value.length; index++) hash = mix(hash, value.charCodeAt(index));
      this.#rounds += value.length;
      return mix(hash, 1);
    }
    if (typeof value === "number") {
      double[0] = value + 0; // Makes 0 of -0.
      return mix(mix(mix(SEED, halves[0] as number), halves[1] as number), 2);
    }
    if (typeof value !== "object" || value === null) return mix(SEED, value === null ? 3 : value ? 4 : 5);
    const before = this.#rounds;
    const hash = this.#kept?.get(value) ?? this.#ofContainer(value);
    if (this.#rounds - before > WORTH_KEEPING) this.#kept = (this.#kept ?? new Map()).set(value, hash);
    return hash;
  }

  #ofContainer(container: object): number {
    let hash = SEED;
    if (Array.isArray(container)) {
      for (let index = 0; index < container.length; index++) hash = mix(hash, this.of(container[index]));
      this.#rounds += container.length;
      return mix(hash, 6);
    }
    // A sum, since the order of keys does not count.
    for (const key of Object.keys(container)) {
      const member = (container as Record<string, unknown>)[key];
      if (member !== undefined) hash = (hash + mix(mix(this.of(key), 7), this.of(member))) | 0;
    }
    return mix(hash, 8);
  }
}

/** Multiplies and folds twice, so that every bit of the result depends on every bit of both. */
function mix(hash: number, word: number): number {
  let mixed = Math.imul(hash ^ word, 0x9e3779b1);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return mixed ^ (mixed >>> 13);
}
