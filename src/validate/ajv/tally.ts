// The census, as generated code takes it. A function counts in variables, and hands its sums over when it ends.
import type { Code, SchemaObject } from "ajv";
import { Name } from "ajv/dist/compile/codegen/index.js";
import { isPlainObject } from "../../json/parse/census.js";
import { INTEGER, NUMBER, STRING, type TypeSet } from "../../schema/types.js";
import { _, step, type Writer } from "./step.js";

const SIZE = new Name("size");
const KEYS = new Name("keys");

export function tallied(body: SchemaObject): SchemaObject {
  return step((writer) => {
    for (const sum of [SIZE, KEYS]) writer.gen.let(sum, 0);
    writer.apply(body, writer.data);
    writer.demand(_`${writer.census}.addSums(${SIZE}, ${KEYS})`);
  });
}

/** For a value that, if it is JSON at all, has one of these types. */
export function tallyValue(types: TypeSet, depth: number): SchemaObject {
  return step((writer) => {
    const { gen, census, data } = writer;
    if (types === NUMBER || types === INTEGER) {
      gen.code(_`${SIZE} += ${census}.isMeasuring ? ${census}.measure(${data}) : 1`);
      return;
    }
    const string = _`${SIZE} += ${data}.length + 2`;
    if (types === STRING) {
      gen.code(string);
      return;
    }
    gen.if(writer.is("string")).code(string);
    gen.elseIf(_`${data} === null || ${data} === true`).code(_`${SIZE} += 4`);
    gen.else();
    writer.demand(_`${census}.add(${data}, ${depth})`);
    gen.endIf();
  });
}

export function tallyArray(writer: Writer, depth: number, length: Code): void {
  writer.gen.code(_`${SIZE} += ${length} === 0 ? 2 : ${length} + 1`);
  writer.demand(_`${writer.census}.room > ${depth} && ${SIZE} <= ${writer.census}.most`);
}

/** `members` writes the loop over them, and calls its argument for each key that is present. */
export function tallyObject(
  writer: Writer,
  depth: number,
  members: (tallyKey: (key: Name | string) => void) => void,
): void {
  const { gen, census, data } = writer;
  writer.demand(_`${census}.room > ${depth} && ${SIZE} <= ${census}.most`);
  // Loading `constructor` shows the engine the kind of object, after which it folds the test of the prototype.
  const isOrdinary = _`${data}.constructor === Object && Object.getPrototypeOf(${data}) === Object.prototype`;
  writer.demand(_`${census}.hasText || (${isOrdinary}) || ${writer.use(isPlainObject)}(${data})`);
  const before = gen.const("before", KEYS);
  members((key) => gen.code(_`${KEYS}++, ${SIZE} += ${typeof key === "string" ? key.length : _`${key}.length`} + 4`));
  gen.code(_`${SIZE} += ${KEYS} === ${before} ? 2 : 1`);
}
