import type { SchemaObject } from "ajv";
import type { PatternBudget } from "../../automata/limit.js";
import type { TypeSet } from "../../schema/types.js";
import type { Hashing } from "./hash.js";

/** What a check may use of the validation that it is part of. */
export type CheckContext = PatternBudget & Hashing;

/** A keyword that needs no subschema: how it is decided, and what is said when it fails. */
export class Check<Value = never> {
  /** The format that it asserts. */
  format: string | undefined = undefined;

  constructor(
    readonly keyword: string,
    /** The values that it applies to. */
    readonly types: TypeSet,
    readonly test: (value: Value, context: CheckContext) => boolean,
    readonly message: (value: Value, context: CheckContext) => string,
    /** The same assertion in Ajv's own keywords, where it has them right. They are inlined, and `test` is a call. */
    readonly stock: SchemaObject | undefined = undefined,
  ) {}
}
