import type { SchemaObject } from "ajv";
import type { TypeSet } from "../../schema/types.js";
import type { Pass } from "../pass.js";

/** A keyword that needs no subschema: how it is decided, and what is said when it fails. */
export class Check<Value = never> {
  /** The format that it asserts. */
  format: string | undefined = undefined;

  constructor(
    readonly keyword: string,
    /** The values that it applies to. */
    readonly types: TypeSet,
    readonly test: (value: Value, pass: Pass) => boolean,
    readonly message: (value: Value, pass: Pass) => string,
    /** The same assertion in Ajv's own keywords, where it has them right. They are inlined, and `test` is a call. */
    readonly stock: SchemaObject | undefined = undefined,
  ) {}
}
