import type { SchemaNode } from "../../schema/node.js";
import { _, below, type Depth, type Writer } from "./step.js";
import { tallyArray } from "./tally.js";
import type { Translation } from "./translate.js";

export function hasItemRules(node: SchemaNode): boolean {
  return node.prefixItems !== undefined || node.items !== undefined;
}

/** `prefixItems` and `items`, for a value that is an array. */
export function writeItems(node: SchemaNode, depth: Depth, translation: Translation): (writer: Writer) => void {
  const prefix = (node.prefixItems ?? []).map((schema) => translation.part(schema, below(depth)));
  const rest = translation.part(node.items, below(depth));
  return (writer) => {
    const { gen, data } = writer;
    const length = gen.const("length", _`${data}.length`);
    if (depth !== undefined) tallyArray(writer, depth, length);
    prefix.forEach((schema, index) => {
      gen.if(_`${length} > ${index}`, () => writer.apply(schema, gen.const("item", _`${data}[${index}]`)));
    });
    if (node.items === undefined && depth === undefined) return;
    gen.forRange("index", prefix.length, length, (index) =>
      writer.apply(rest, gen.const("item", _`${data}[${index}]`)),
    );
  };
}
