import type { SchemaObject } from "ajv";

export interface Predicate<Value = never> {
  test(value: Value): boolean;
}

/** A keyword that needs no subschema: how it is decided, and what is said when it fails. */
export interface Check<Value = never> extends Predicate<Value> {
  readonly keyword: string;
  /** The values that it applies to; all, if absent. */
  readonly type?: "string" | "number" | "array" | "object";
  message(value: Value): string;
  /** The same assertion in Ajv's own keywords, where it has them right. They are inlined, and `test` is a call. */
  readonly stock?: SchemaObject | undefined;
}
