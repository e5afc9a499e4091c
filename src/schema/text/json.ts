import { createRequire } from "node:module";
import type * as Momoa from "@humanwhocodes/momoa";
import type { ExactValue } from "../../json/value.js";
import type { Position } from "../document.js";
import { MAX_NESTING } from "./limits.js";
import { looseJson, strayText } from "./mistakes.js";
import { START, Tree } from "./tree.js";

/** Reads JSON with exact numbers, and names the place of any fault. It is many times slower than `JSON.parse`. */
export function readJsonTree(text: string, file: string): Tree {
  const tree = new Tree(file);

  function build(node: Momoa.ValueNode, depth: number): ExactValue {
    const { start, end } = node.loc;
    if (node.type === "Number") return tree.number(text.slice(start.offset, end.offset), start);
    if (node.type === "String" || node.type === "Boolean") return node.value;
    if (node.type !== "Array" && node.type !== "Object") return null;
    if (depth > MAX_NESTING) throw tree.tooDeep(start);
    const member = (key: string, value: Momoa.ValueNode, { loc }: Momoa.Node) => ({
      key,
      value: build(value, depth + 1),
      position: loc.start,
    });
    return node.type === "Array"
      ? tree.array(node.elements.map(({ value }, index) => member(String(index), value, value)))
      : tree.object(node.members.map(({ name, value }) => member((name as Momoa.StringNode).value, value, name)));
  }

  tree.value = build(parse(text, tree), 1);
  return tree;
}

function parse(text: string, tree: Tree): Momoa.ValueNode {
  const momoa: typeof Momoa = createRequire(import.meta.url)("@humanwhocodes/momoa");
  try {
    return momoa.parse(text).body;
  } catch (error) {
    if (error instanceof RangeError) throw tree.tooDeep(START);
    const fault = error as Error & Position & { offset: number };
    const cause = fault.message.replace(/ found\.? \(\d+:\d+\)$|\.? \(\d+:\d+\)$/, "").replace(/^U/, "u");
    throw tree.error(fault, `invalid JSON: ${strayText(text, fault.offset) ?? looseJson(text, fault.offset) ?? cause}`);
  }
}
