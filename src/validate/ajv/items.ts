import { _, type Name } from "ajv";
import { below, type Depth } from "../evaluate.js";
import type { Plan } from "../plan.js";
import { countArray } from "./counting.js";
import type { Writer } from "./step.js";
import type { Translation } from "./translation.js";

/** `prefixItems` and `items`, for a value that is an array. */
export function writeItems(plan: Plan, depth: Depth, translation: Translation): (writer: Writer) => void {
  const prefix = plan.prefix.map((each) => translation.part(each, below(depth)));
  const rest = translation.part(plan.items, below(depth));
  const write = (writer: Writer, at: Name): void => {
    const { gen, data } = writer;
    const length = gen.const("length", _`${data}.length`);
    if (depth !== undefined) countArray(writer, depth, length);
    prefix.forEach((schema, index) => {
      gen.if(_`${length} > ${index}`, () => writer.apply(schema, gen.const("item", _`${data}[${index}]`)));
    });
    if (plan.items === undefined && depth === undefined) return;
    gen.forRange("index", prefix.length, length, (index) => {
      gen.assign(at, index);
      writer.apply(rest, gen.const("item", _`${data}[${index}]`));
    });
  };
  return (writer) => writer.through(plan, write);
}
