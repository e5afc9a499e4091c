// What `SizeCounter` does, in generated code. A counter adds up in variables, and hands its sums over when it ends.
import { _, type Code, type Name, type SchemaObject } from "ajv";
import { BOOLEAN, INTEGER, NUMBER, STRING, type TypeSet } from "../../schema/types.js";
import type { Depth } from "../evaluate.js";
import { step, type Writer } from "./step.js";

export function counted(body: SchemaObject): SchemaObject {
  return step((writer) => {
    writer.gen.code(_`let size = 0, keys = 0`);
    writer.apply(body);
    writer.demand(_`this.addSums(size, keys)`);
  });
}

/** For a value that, if it is JSON at all, has one of these types. */
export function countValue(writer: Writer, types: TypeSet, depth: number, data: Name = writer.data): void {
  const { gen } = writer;
  const string = _`size += ${data}.length + 2`;
  const other = (): void => writer.demand(_`this.add(${data}, ${depth})`);
  if (types === STRING) gen.code(string);
  else if (types === BOOLEAN) gen.code(_`size += ${data} ? 4 : 5`);
  else if (types === NUMBER || types === INTEGER) {
    writer.demand(_`Number.isFinite(${data})`);
    gen.code(_`size++, this.hasNumber = true`);
  } else if (types & STRING) gen.if(_`typeof ${data} == "string"`, string, other);
  else other();
}

export function countArray(writer: Writer, depth: number, length: Code): void {
  writer.gen.code(_`size += ${length} === 0 ? 2 : ${length} + 1`);
  writer.demand(_`this.room > ${depth} && size <= this.maxSize`);
}

type CountKey = (key: Name | string) => void;

/** `members` writes the walk over them. Where there is a depth, it gets a function to call for each key that is present. */
export function countObject(writer: Writer, depth: Depth, members: (countKey?: CountKey) => void): void {
  if (depth === undefined) return void members();
  const { gen, data } = writer;
  writer.demand(_`this.room > ${depth} && size <= this.maxSize`);
  // Reading `constructor` shows the engine the hidden class, and it then knows the prototype without asking.
  const isUsual = _`${data}.constructor === Object && Object.getPrototypeOf(${data}) === Object.prototype`;
  writer.demand(_`this.hasText || ${isUsual} || ${writer.helper("hasPlainPrototype")}(${data})`);
  const before = gen.const("before", _`keys`);
  members((key) => gen.code(_`keys++, size += ${typeof key === "string" ? key.length : _`${key}.length`} + 4`));
  gen.code(_`size += keys === ${before} ? 2 : 1`);
}
