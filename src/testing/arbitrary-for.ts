import type { StandardTypedV1 } from "@standard-schema/spec";
import type { Arbitrary } from "fast-check";
import type { JsonValue } from "../json/value.js";
import type { Model } from "../runtime/model.js";
import { isModel } from "../schema/model.js";
import type { SchemaOptions } from "../schema/options.js";
import { compileSchema } from "../schema/schema-set.js";
import { arbitraryOf } from "./generate/arbitrary.js";
import { spaceOf } from "./space/space.js";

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
  return arbitraryOf<T>(spaceOf(compileSchema(schema, options)), model);
}
