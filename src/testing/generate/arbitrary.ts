import { Arbitrary, Stream, Value } from "fast-check";
import type { JsonValue } from "../../json/value.js";
import type { Space } from "../space/space.js";
import { copyOf } from "../space/spots.js";
import { drawOf } from "./draw.js";
import { someValue } from "./find.js";
import { pick, type Random } from "./random.js";
import { simpler } from "./shrink.js";

const SIZES = [4, 12, 12, 30, 30, 30, 60, 150];

class SpaceArbitrary<T> extends Arbitrary<T> {
  private readonly fallback: JsonValue;

  constructor(private readonly space: Space) {
    super();
    this.fallback = someValue(space);
  }

  generate(random: Random): Value<T> {
    const value = drawOf(this.space)(random, pick(random, SIZES));
    return new Value((value === undefined ? copyOf(this.fallback) : value) as T, undefined);
  }

  canShrinkWithoutContext(value: unknown): value is T {
    return value !== undefined && this.space.accepts(value as JsonValue);
  }

  shrink(value: T): Stream<Value<T>> {
    return new Stream(simpler(this.space, value as JsonValue)).map((part) => new Value(part as T, undefined));
  }
}

export function arbitraryOf<T = JsonValue>(space: Space): Arbitrary<T> {
  return new SpaceArbitrary(space);
}
