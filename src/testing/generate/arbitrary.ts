import { isDeepStrictEqual } from "node:util";
import { Arbitrary, Stream, Value } from "fast-check";
import { InputError } from "../../json/input-error.js";
import type { JsonValue } from "../../json/value.js";
import type { Model } from "../../runtime/model.js";
import type { Space } from "../space/space.js";
import { copyOf } from "../space/spots.js";
import { admittedBy } from "./admitted.js";
import { drawOf } from "./draw.js";
import { drawSmall, someValue } from "./find.js";
import { pick, type Random } from "./random.js";
import { simpler } from "./shrink.js";

const SIZES = [4, 12, 12, 30, 30, 30, 60, 150];
/** How often a value is drawn for a model whose refinements turn it away. */
const ATTEMPTS = 5000;

class SpaceArbitrary<T> extends Arbitrary<T> {
  constructor(
    private readonly space: Space,
    private readonly admits: (value: JsonValue) => boolean,
  ) {
    super();
    // A drawn value shows that there are any, at less cost than the solver does.
    if (drawSmall(space, 1) === undefined) someValue(space);
  }

  generate(random: Random): Value<T> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const drawn = drawOf(this.space)(random, pick(random, SIZES));
      const value = drawn === undefined ? copyOf(someValue(this.space)) : drawn;
      if (this.admits(value)) return new Value(value as T, undefined);
    }
    throw new InputError(
      `The model rejected ${ATTEMPTS} values in a row that its JSON Schema accepts. State its refinements as checks that it exports, such as a pattern or a bound.`,
    );
  }

  canShrinkWithoutContext(value: unknown): value is T {
    return isJson(value) && this.space.accepts(value) && this.admits(value);
  }

  shrink(value: T): Stream<Value<T>> {
    return new Stream(simpler(this.space, value as JsonValue))
      .filter(this.admits)
      .map((part) => new Value(part as T, undefined));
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

export function arbitraryOf<T = JsonValue>(space: Space, model?: Model): Arbitrary<T> {
  return new SpaceArbitrary(space, admittedBy(model));
}
