import { getOwn } from "../../json/value.js";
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
    if (alike?.some((other) => isSame(value, other))) return false;
    if (!alike?.push(value)) this.#containers.set(hash, [value]);
    return true;
  }

  has(value: unknown, hashing: Hashing): boolean {
    if (typeof value !== "object" || value === null) return this.#scalars.has(value);
    return this.#containers?.get(hashing.hasher.of(value))?.some((other) => isSame(value, other)) ?? false;
  }
}

/** Compares two values as they would be written, which is without their `undefined` members. */
export function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  if (Array.isArray(a) || Array.isArray(b)) {
    return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  }
  const [ours, theirs] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  for (const key in ours) if (Object.hasOwn(ours, key) && !isSame(ours[key], getOwn(theirs, key))) return false;
  return Object.keys(theirs).every((key) => theirs[key] === undefined || Object.hasOwn(ours, key));
}
