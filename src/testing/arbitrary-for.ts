import type { Arbitrary } from "fast-check";
import type { JsonValue } from "../json/value.js";
import type { SchemaOptions } from "../schema/options.js";
import { compileSchema } from "../schema/schema-set.js";
import { arbitraryOf } from "./generate/arbitrary.js";
import { spaceOf } from "./space/space.js";

/**
 * A fast-check arbitrary of the values that a schema accepts. They stay valid while they shrink.
 *
 * @typeParam T The type of the schema's values, where you have one.
 * @throws SchemaError if the schema cannot be read, or no value satisfies it.
 */
export function arbitraryFor<T = JsonValue>(schema: unknown, options?: SchemaOptions): Arbitrary<T> {
  return arbitraryOf<T>(spaceOf(compileSchema(schema, options)));
}
