import type { Code, CodeGen, CodeKeywordDefinition, JSONType, KeywordCxt, Name, SchemaObject } from "ajv";
import { _, nil } from "ajv/dist/compile/codegen/index.js";
import { checkDataType } from "ajv/dist/compile/validate/dataType.js";
import { census } from "../../json/parse/census.js";
import type { Predicate } from "../checks/check.js";

export { _ };

/**
 * Where the value stands in the census: so many levels below the start of the function. `undefined` in a tester, and
 * wherever a value is checked for a second time.
 */
export type Depth = number | undefined;

export function below(depth: Depth): Depth {
  return depth === undefined ? undefined : depth + 1;
}

/**
 * Writes the code of one step. Alternatives are functions of their own, so a step that fails can return at once, and
 * code stays flat however many steps there are.
 */
export class Writer {
  readonly gen: CodeGen;
  readonly data: Name;

  constructor(private readonly context: KeywordCxt) {
    this.gen = context.gen;
    this.data = context.data;
  }

  get census(): Name {
    return this.use(census);
  }

  /** Makes a value known to the code. */
  use(value: object): Name {
    return this.gen.scopeValue("obj", { ref: value });
  }

  demand(condition: Code): void {
    this.gen.if(_`!(${condition})`, () => this.fail());
  }

  fail(): void {
    this.gen.return(false);
  }

  is(type: JSONType): Code {
    return checkDataType(type, this.data);
  }

  /** `constructor` and `__proto__` are names like any other. For the rest, the engine folds the test. */
  member(name: string): Code {
    const { data } = this;
    return _`(Object.prototype[${name}] === undefined || Object.hasOwn(${data}, ${name}) ? ${data}[${name}] : undefined)`;
  }

  /** Runs the counter or tester that `predicate` evaluates to. */
  call(predicate: Code, data: Name, depth: Depth): void {
    if (depth) this.gen.code(_`${this.census}.room -= ${depth}`);
    this.demand(_`${predicate}.test(${data})`);
    if (depth) this.gen.code(_`${this.census}.room += ${depth}`);
  }

  apply(schema: SchemaObject, data: Name): void {
    const place = { schemaPath: nil, errSchemaPath: "#", topSchemaRef: this.gen.scopeValue("schema", { ref: schema }) };
    this.context.subschema({ schema, data, ...place }, this.gen.name("valid"));
  }
}

export const STEP_KEYWORD: CodeKeywordDefinition = {
  keyword: "step",
  code: (context) => context.schema(new Writer(context)),
};

export function step(write: (writer: Writer) => void): SchemaObject {
  return { step: write };
}

export function callStep(predicate: Predicate, depth?: Depth): SchemaObject {
  return step((writer) => writer.call(writer.use(predicate), writer.data, depth));
}
