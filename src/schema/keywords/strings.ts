import type { Segment } from "../../json/pointer.js";
import { SchemaError } from "../error.js";
import { locationOf, type SchemaNode } from "../node.js";
import { patternProblem } from "../pattern.js";
import { type Keyword, readString } from "./keyword.js";

export function checkPattern(source: string, node: SchemaNode, ...within: Segment[]): void {
  const problem = patternProblem(source);
  if (problem === undefined) return;
  throw new SchemaError(locationOf(node, ...within), `${JSON.stringify(source)} is not a usable pattern: ${problem}`);
}

export const pattern: Keyword = {
  read(value, node, name) {
    node.pattern = readString(value, node, name);
    checkPattern(node.pattern, node, name);
  },
};

export const format: Keyword = {
  read(value, node, name, reader) {
    const formatName = readString(value, node, name);
    if (reader.asserts(formatName)) node.format = formatName;
  },
};
