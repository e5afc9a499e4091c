import { isJsonObject, type JsonValue } from "../../json/value.js";
import type { Space } from "../space/space.js";
import { copyOf, replaced, type Spot, spotsOf } from "../space/spots.js";
import { numberLine } from "./numbers.js";

/** Valid values that are simpler than a valid `value`, the boldest steps first. */
export function* simpler(space: Space, value: JsonValue): IterableIterator<JsonValue> {
  for (const spot of spotsOf(space, value)) {
    if (spot.value === undefined) continue;
    for (const part of simplerParts(spot, spot.value)) {
      if (part !== undefined && !isSimpler(part, spot.value)) continue;
      const candidate = replaced(value, spot.segments, part);
      if (space.accepts(candidate)) yield copyOf(candidate);
    }
  }
}

/** Shorter JSON text, and then text that sorts earlier, counting from "a". No chain of such steps is endless. */
function isSimpler(a: JsonValue, b: JsonValue): boolean {
  const [left, right] = [JSON.stringify(a), JSON.stringify(b)];
  if (left.length !== right.length) return left.length < right.length;
  return left.replaceAll("a", "\0") < right.replaceAll("a", "\0");
}

function* simplerParts({ space, segments }: Spot, value: JsonValue): Iterable<JsonValue | undefined> {
  if (segments.length > 0) yield undefined;
  const here = space.around(value);
  for (const smallest of new Set([space.smallest, here.smallest])) if (smallest !== undefined) yield smallest;
  if (typeof value === "number") yield* simplerNumbers(here, value);
  else if (typeof value === "string") yield* simplerStrings(value);
  else if (typeof value === "object" && value !== null) {
    if (!isJsonObject(value)) yield* shorter(value);
    else for (const entries of shorter(Object.entries(value))) yield Object.fromEntries(entries);
    // In a recursive schema, a subtree can stand in for its parent.
    for (const child of Object.values(value)) {
      if (typeof child === "object" && child !== null)
        yield* [child, ...Object.values(child).slice(0, 8)].filter((part) => typeof part === "object");
    }
  }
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

function* simplerStrings(value: string): Iterable<string> {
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
