import { jsonEqual } from "../../json/equal.js";
import type { Hashing } from "./hash.js";

/** A set of JSON values, under the equality of JSON Schema. */
export class ValueSet {
  readonly #scalars = new Set<unknown>();
  #containers: Map<number, object[]> | undefined;

  /** Says whether the value is new. */
  add(value: unknown, hashing: Hashing): boolean {
    if (typeof value !== "object" || value === null) return this.#scalars.size < this.#scalars.add(value).size;
    this.#containers ??= new Map();
    const hash = hashing.hasher.of(value);
    const alike = this.#containers.get(hash);
    if (alike?.some((other) => jsonEqual(value, other))) return false;
    if (!alike?.push(value)) this.#containers.set(hash, [value]);
    return true;
  }

  has(value: unknown, hashing: Hashing): boolean {
    if (typeof value !== "object" || value === null) return this.#scalars.has(value);
    return this.#containers?.get(hashing.hasher.of(value))?.some((other) => jsonEqual(value, other)) ?? false;
  }
}
