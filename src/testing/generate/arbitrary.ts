import { isDeepStrictEqual } from "node:util";
import { Arbitrary, Stream, Value } from "fast-check";
import type { JsonValue } from "../../json/value.js";
import type { Space } from "../space/space.js";
import { copyOf } from "../space/spots.js";
import { drawOf } from "./draw.js";
import { drawSmall, someValue } from "./find.js";
import { pick, type Random } from "./random.js";
import { simpler } from "./shrink.js";

const SIZES = [4, 12, 12, 30, 30, 30, 60, 150];

class SpaceArbitrary<T> extends Arbitrary<T> {
  constructor(private readonly space: Space) {
    super();
    // A drawn value shows that there are any, at less cost than the solver does.
    if (drawSmall(space, 1) === undefined) someValue(space);
  }

  generate(random: Random): Value<T> {
    const value = drawOf(this.space)(random, pick(random, SIZES));
    return new Value((value === undefined ? copyOf(someValue(this.space)) : value) as T, undefined);
  }

  canShrinkWithoutContext(value: unknown): value is T {
    return isJson(value) && this.space.accepts(value);
  }

  shrink(value: T): Stream<Value<T>> {
    return new Stream(simpler(this.space, value as JsonValue)).map((part) => new Value(part as T, undefined));
  }
}

/** fast-check asks about any value, such as one that another arbitrary of a union made. */
function isJson(value: unknown): value is JsonValue {
  try {
    return isDeepStrictEqual(JSON.parse(JSON.stringify(value)), value);
  } catch {
    return false;
  }
}

export function arbitraryOf<T = JsonValue>(space: Space): Arbitrary<T> {
  return new SpaceArbitrary(space);
}
