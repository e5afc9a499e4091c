import type { StandardTypedV1 } from "@standard-schema/spec";
import { Arbitrary, Stream, Value } from "fast-check";
import { findNonJson } from "../json/parse.js";
import type { JsonValue } from "../json/value.js";
import type { Model } from "../runtime/model.js";
import { isModel } from "../schema/model.js";
import type { SchemaOptions } from "../schema/options.js";
import { compileSchema } from "../schema/schema-set.js";
import { admittedBy, drawAgreed } from "./generate/admitted.js";
import { samplerOf } from "./generate/find.js";
import type { Random } from "./generate/random.js";
import { simpler } from "./generate/shrink.js";
import { type Space, spaceOf } from "./space/space.js";

/**
 * A fast-check arbitrary of the values that a schema accepts, or a model takes as input. They stay valid while they shrink.
 *
 * @typeParam T The type of the schema's values, where you have one.
 * @throws SchemaError if the schema cannot be read, or no value satisfies it.
 */
export function arbitraryFor<T>(model: StandardTypedV1<T, unknown>, options?: SchemaOptions): Arbitrary<T>;
export function arbitraryFor<T = JsonValue>(schema: unknown, options?: SchemaOptions): Arbitrary<T>;
export function arbitraryFor<T>(schema: unknown, options?: SchemaOptions): Arbitrary<T> {
  const model = isModel(schema) && "validate" in schema["~standard"] ? (schema as Model) : undefined;
  const space = spaceOf(compileSchema(schema, options));
  return new SpaceArbitrary(space, samplerOf(space), model);
}

class SpaceArbitrary<T> extends Arbitrary<T> {
  constructor(
    private readonly space: Space,
    private readonly sample: (random: Random) => JsonValue,
    private readonly model: Model | undefined,
  ) {
    super();
  }

  generate(random: Random): Value<T> {
    return new Value(drawAgreed(this.model, true, () => this.sample(random)) as T, undefined);
  }

  /** fast-check asks about any value, such as one that another arbitrary of a union made. */
  canShrinkWithoutContext(value: unknown): value is T {
    return !findNonJson(value) && this.space.accepts(value as JsonValue) && admittedBy(this.model)(value as JsonValue);
  }

  shrink(value: T): Stream<Value<T>> {
    const parts = new Stream(simpler(this.space, value as JsonValue));
    return parts.filter(admittedBy(this.model)).map((part) => new Value(part as T, undefined));
  }
}
