// What `SizeCounter` does, in generated code. A counter adds up in variables, and hands its sums over when it ends.
import { _, type Code, Name, type SchemaObject } from "ajv";
import { BOOLEAN, INTEGER, NUMBER, STRING, type TypeSet } from "../../schema/types.js";
import type { Depth } from "../evaluate.js";
import { PASS, step, type Writer } from "./step.js";

const SIZE = new Name("size");
const KEYS = new Name("keys");

export function counted(body: SchemaObject): SchemaObject {
  return step((writer) => {
    for (const sum of [SIZE, KEYS]) writer.gen.let(sum, 0);
    writer.apply(body);
    writer.demand(_`${PASS}.addSums(${SIZE}, ${KEYS})`);
  });
}

/** For a value that, if it is JSON at all, has one of these types. */
export function countValue(writer: Writer, types: TypeSet, depth: number, data: Name = writer.data): void {
  const { gen } = writer;
  const string = _`${SIZE} += ${data}.length + 2`;
  const other = (): void => writer.demand(_`${PASS}.add(${data}, ${depth})`);
  if (types === STRING) gen.code(string);
  else if (types === BOOLEAN) gen.code(_`${SIZE} += ${data} ? 4 : 5`);
  else if (types === NUMBER || types === INTEGER) {
    writer.demand(_`Number.isFinite(${data})`);
    gen.code(_`${SIZE}++, ${PASS}.hasNumber = true`);
  } else if (types & STRING) gen.if(_`typeof ${data} == "string"`, string, other);
  else other();
}

export function countArray(writer: Writer, depth: number, length: Code): void {
  writer.gen.code(_`${SIZE} += ${length} === 0 ? 2 : ${length} + 1`);
  writer.demand(_`${PASS}.room > ${depth} && ${SIZE} <= ${PASS}.maxSize`);
}

type CountKey = (key: Name | string) => void;

/** `members` writes the walk over them. Where there is a depth, it gets a function to call for each key that is present. */
export function countObject(writer: Writer, depth: Depth, members: (countKey?: CountKey) => void): void {
  if (depth === undefined) return void members();
  const { gen, data } = writer;
  writer.demand(_`${PASS}.room > ${depth} && ${SIZE} <= ${PASS}.maxSize`);
  // Reading `constructor` shows the engine the hidden class, and it then knows the prototype without asking.
  const isUsual = _`${data}.constructor === Object && Object.getPrototypeOf(${data}) === Object.prototype`;
  writer.demand(_`${PASS}.hasText || ${isUsual} || ${writer.helper("isPlainObject")}(${data})`);
  const before = gen.const("before", KEYS);
  members((key) => gen.code(_`${KEYS}++, ${SIZE} += ${typeof key === "string" ? key.length : _`${key}.length`} + 4`));
  gen.code(_`${SIZE} += ${KEYS} === ${before} ? 2 : 1`);
}
