import { jsonEqual } from "../../json/equal.js";
import type { JsonValue } from "../../json/value.js";

/** Differs between processes, so that no input is made of values that collide. */
const SEED = (Math.random() * 2 ** 32) | 0;
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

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

function hashOf(value: unknown): number {
  let hash = SEED;
  if (typeof value === "string") {
    for (let index = 0; index < value.length; index++) hash = mix(hash, value.charCodeAt(index));
    return mix(hash, 1);
  }
  if (typeof value === "number") {
    double[0] = value + 0; // Makes 0 of -0.
    return mix(mix(mix(hash, halves[0] as number), halves[1] as number), 2);
  }
  if (typeof value !== "object" || value === null) return mix(hash, value === null ? 3 : value ? 4 : 5);
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) hash = mix(hash, hashOf(value[index]));
    return mix(hash, 6);
  }
  // A sum, since the order of keys does not count.
  for (const key of Object.keys(value)) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) hash = (hash + mix(mix(hashOf(key), 7), hashOf(member))) | 0;
  }
  return mix(hash, 8);
}

/** Two rounds of multiplying and folding, so that every bit of the result depends on every bit of both. */
function mix(hash: number, word: number): number {
  let mixed = Math.imul(hash ^ word, 0x9e3779b1);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return mixed ^ (mixed >>> 13);
}
