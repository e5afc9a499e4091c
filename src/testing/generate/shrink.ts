import { copyOf, isJsonObject, type JsonObject, type JsonValue } from "../../json/value.js";
import type { Space } from "../space/space.js";
import { isRequired, replaced, type Spot, spotsOf } from "../space/spots.js";
import { numberLine } from "./numbers.js";

/** Valid values that are simpler than a valid `value`, the boldest steps first. */
export function* simpler(space: Space, value: JsonValue): IterableIterator<JsonValue> {
  for (const [{ segments }, part] of simplerSteps(space, value)) {
    const candidate = replaced(value, segments, part);
    if (space.accepts(candidate)) yield copyOf(candidate);
  }
}

/** Each spot with what might stand there instead, or with nothing. Not every step leaves the whole valid. */
export function* simplerSteps(space: Space, value: JsonValue): Iterable<[Spot, JsonValue | undefined]> {
  for (const spot of spotsOf(space, value)) {
    if (spot.value === undefined) continue;
    if (!isRequired(spot)) yield [spot, undefined];
    for (const part of simplerParts(spot.space, spot.value)) if (isSimpler(part, spot.value)) yield [spot, part];
  }
}

/** Shorter JSON text, and then text that sorts earlier, counting from "a". No chain of such steps is endless. */
export function isSimpler(a: JsonValue, b: JsonValue): boolean {
  const [left, right] = [JSON.stringify(a), JSON.stringify(b)];
  if (left.length !== right.length) return left.length < right.length;
  return left.replaceAll("a", "\0") < right.replaceAll("a", "\0");
}

function* simplerParts(space: Space, value: JsonValue): Iterable<JsonValue> {
  const here = space.around(value);
  for (const smallest of new Set([space.smallest, here.smallest])) if (smallest !== undefined) yield smallest;
  if (typeof value === "number") yield* simplerNumbers(here, value);
  else if (typeof value === "string") yield* simplerStrings(value);
  else if (typeof value === "object" && value !== null) {
    yield* isJsonObject(value) ? simplerObjects(here, value) : simplerLists(here, value);
    // In a recursive schema, a subtree can stand in for its parent.
    const nested = (parent: object) =>
      Object.values(parent).filter((part) => typeof part === "object" && part !== null);
    for (const child of nested(value).slice(0, 16)) yield* [child, ...nested(child).slice(0, 8)];
  }
}

/** With stretches of its members left out or, where they are required, at their smallest. */
function* simplerObjects(here: Space, object: JsonObject): Iterable<JsonObject> {
  const least = (name: string) => (here.required.has(name) ? (here.child(name).smallest ?? object[name]) : undefined);
  const names = Object.keys(object).filter((name) => JSON.stringify(object[name]) !== JSON.stringify(least(name)));
  for (const kept of shorter(names)) {
    const reset = new Set(names);
    for (const name of kept) reset.delete(name);
    const entries = Object.keys(object).map((name) => [name, reset.has(name) ? least(name) : object[name]]);
    yield Object.fromEntries(entries.filter(([, member]) => member !== undefined));
  }
  for (const name of names.filter((key) => !here.names.has(key)).slice(0, 8)) {
    const { [name]: entry = null, ...rest } = object;
    for (const key of ["", "a", "b", ...(name.length > 64 ? [] : simplerStrings(name))])
      yield { ...rest, [key]: entry };
  }
}

export function* simplerLists(here: Space, items: readonly JsonValue[]): Iterable<JsonValue[]> {
  const plain = items.map((item, index) => here.child(index).smallest ?? item);
  yield plain;
  if (items.length > 2) yield plain.with(-1, items.at(-1) as JsonValue);
  yield* shorter(items);
}

function* simplerNumbers(space: Space, value: number): Iterable<number> {
  const { low, high, step = 1 } = numberLine(space);
  const target = Math.min(Math.max(0, low), high);
  yield Math.abs(value);
  for (let digits = 1; digits < 15; digits++) yield Number(value.toPrecision(digits));
  if (!Number.isInteger(value)) yield* [0.5, -0.5, 0.1, 0.01, Number((value % 1).toPrecision(3))];
  for (
    let steps = Math.trunc((value - target) / step);
    steps !== 0 && Number.isFinite(steps);
    steps = Math.trunc(steps / 2)
  ) {
    yield Number((value - steps * step).toPrecision(15));
  }
}

export function* simplerStrings(value: string): Iterable<string> {
  const characters = [...value];
  yield "a".repeat(characters.length);
  for (const kept of shorter(characters)) yield kept.join("");
  if (characters.length > 64) return;
  for (const [index, character] of characters.entries()) {
    yield characters.with(index, /\d/.test(character) ? "0" : "a").join("");
  }
}

/** The list without ever shorter stretches: each stretch while there are few, and then those at both ends. */
function* shorter<T>(items: readonly T[]): Iterable<T[]> {
  for (let cut = items.length; cut > 0; cut = cut === 1 ? 0 : Math.ceil(cut / 2)) {
    const stride = items.length / cut <= 32 ? cut : items.length - cut;
    for (let end = items.length; end > 0; end -= stride)
      yield items.toSpliced(Math.max(0, end - cut), Math.min(cut, end));
  }
}
