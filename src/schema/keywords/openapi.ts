import { NULL } from "../types.js";
import { bound, boundFlag, flaggedBound } from "./bounds.js";
import { type Keyword, readFlag } from "./keyword.js";
import { type } from "./values.js";

/** What OpenAPI 3.0 and Swagger 2.0 read otherwise than draft 7. They differ in how they spell `nullable`. */
export function keywords(nullable: string): [name: string, Keyword][] {
  return [
    ["type", nullableType(nullable)],
    [nullable, { read: (value, node, name) => void readFlag(value, node, name) }],
    ["minimum", flaggedBound("minimum", "exclusiveMinimum")],
    ["maximum", flaggedBound("maximum", "exclusiveMaximum")],
    ["exclusiveMinimum", flagOrBound("minimum", "exclusiveMinimum")],
    ["exclusiveMaximum", flagOrBound("maximum", "exclusiveMaximum")],
  ];
}

/** As OpenAPI 3.0.3 has it, `nullable` adds null to the `type` beside it and does no more: an `enum` must list null. */
function nullableType(nullable: string): Keyword {
  return {
    read(value, node, name, reader) {
      // Swagger's `file` is what OpenAPI 3.0 calls a binary string.
      type.read(value === "file" ? "string" : value, node, name, reader);
      if (node.source?.[nullable] === true) node.types |= NULL;
    },
  };
}

function flagOrBound(inclusive: "minimum" | "maximum", exclusive: "exclusiveMinimum" | "exclusiveMaximum"): Keyword {
  const [asFlag, asBound] = [boundFlag(inclusive), bound(exclusive)];
  return {
    read(value, node, name, reader) {
      (typeof value === "boolean" ? asFlag : asBound).read(value, node, name, reader);
    },
  };
}
