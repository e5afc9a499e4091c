import type { Segment } from "../../json/pointer.js";
import { SchemaError } from "../error.js";
import { FORMATS } from "../formats/index.js";
import { INTEGER_FORMATS } from "../formats/integers.js";
import { locationOf, type SchemaNode } from "../node.js";
import { readPattern, unusable } from "../pattern.js";
import type { Reader } from "../reader.js";
import { FRACTION } from "../types.js";
import { tighten } from "./bounds.js";
import { type Keyword, readString } from "./keyword.js";

export function checkPattern(source: string, node: SchemaNode, reader: Reader, ...within: Segment[]): void {
  const reading = readPattern(source);
  if (reading.kind === "read" || (reading.kind === "opaque" && !reader.options.refusesOpaquePatterns)) return;
  throw new SchemaError(locationOf(node, ...within), unusable(source, reading.cause));
}

export const pattern: Keyword = {
  read(value, node, name, reader) {
    node.pattern = readString(value, node, name);
    checkPattern(node.pattern, node, reader, name);
  },
};

export const format: Keyword = {
  read(value, node, name, reader) {
    const formatName = readString(value, node, name);
    if (!reader.asserts(formatName)) return;
    if (FORMATS.has(formatName)) node.format = formatName;
    const range = INTEGER_FORMATS.get(formatName);
    // Some APIs write `int64` on a string of digits, about which a range says nothing.
    if (range === undefined || node.source?.type === "string") return;
    node.types &= ~FRACTION;
    tighten(node, "minimum", range[0]);
    tighten(node, "maximum", range[1]);
  },
};
