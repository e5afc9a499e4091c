import { jsonEqual } from "../../json/equal.js";
import type { JsonValue } from "../../json/value.js";
import { hashOf } from "./hash.js";

/** A set of JSON values, under the equality of JSON Schema. */
export class ValueSet {
  readonly #scalars = new Set<unknown>();
  #containers: Map<number, object[]> | undefined;

  /** Says whether the value is new. */
  add(value: unknown): boolean {
    if (typeof value !== "object" || value === null) return this.#scalars.size < this.#scalars.add(value).size;
    this.#containers ??= new Map();
    const hash = hashOf(value);
    const alike = this.#containers.get(hash);
    if (alike?.some((other) => isSame(value, other))) return false;
    if (!alike?.push(value)) this.#containers.set(hash, [value]);
    return true;
  }

  has(value: unknown): boolean {
    if (typeof value !== "object" || value === null) return this.#scalars.has(value);
    return this.#containers?.get(hashOf(value))?.some((other) => isSame(value, other)) ?? false;
  }
}

/** Compares them as they would be written, which is without their `undefined` members. */
function isSame(a: object, b: object): boolean {
  const written = (value: object): JsonValue => JSON.parse(JSON.stringify(value));
  return jsonEqual(written(a), written(b));
}
