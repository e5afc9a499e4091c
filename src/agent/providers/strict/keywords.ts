import { compareNumbers, type Numeric } from "../../../json/decimal.js";
import { isPlain, type JsonObject } from "../../../json/value.js";
import type { SchemaNode } from "../../../schema/node.js";
import { ANY_TYPE, ARRAY, NO_TYPE, NUMBER, OBJECT, STRING, type TypeSet } from "../../../schema/types.js";
import type { Variant } from "./plan.js";

/** Something that the original schema says and the strict one does not. Replies are still held to it. */
export interface Unexpressed {
  /** A place in the document, with `*` for any item. A shared definition is listed at its first use. */
  path: string;
  keyword: string;
  message: string;
}

// The tables follow "Supported schemas" in OpenAI's guide to Structured Outputs.
const FORMATS = new Set(["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"]);
/** Each bound, and the sign of `compareNumbers` for the tighter of two. */
const BOUNDS = [
  [NUMBER, "minimum", 1],
  [NUMBER, "exclusiveMinimum", 1],
  [NUMBER, "maximum", -1],
  [NUMBER, "exclusiveMaximum", -1],
  [ARRAY, "minItems", 1],
  [ARRAY, "maxItems", -1],
] as const;
/** Keywords that have room for one value, where merged schemas may bring several. */
const SINGLES = [
  [NUMBER, "multipleOf"],
  [STRING, "pattern"],
  [STRING, "format"],
] as const;
const ABSENT: readonly (readonly [TypeSet, keyof SchemaNode])[] = [
  [ANY_TYPE, "not"],
  [ANY_TYPE, "if"],
  [STRING, "minLength"],
  [STRING, "maxLength"],
  [ARRAY, "prefixItems"],
  [ARRAY, "contains"],
  [ARRAY, "uniqueItems"],
  [OBJECT, "patternProperties"],
  [OBJECT, "propertyNames"],
  [OBJECT, "minProperties"],
  [OBJECT, "maxProperties"],
  [OBJECT, "dependentRequired"],
  [OBJECT, "dependentSchemas"],
];
const STRUCTURE = ["values", "properties", "additionalProperties", "required", "items"] as const;
const OWN = [...STRUCTURE, ...[...BOUNDS, ...SINGLES, ...ABSENT].map(([, keyword]) => keyword)];

/** Whether a node does more than name types and lead to other nodes. */
export function assertsItself(node: SchemaNode): boolean {
  return OWN.some((keyword) => node[keyword] !== undefined);
}

/** The constraints that strict mode takes as they are, and the keywords of those among them that it cannot take. */
export function constraintsOf({ type, nodes, values }: Variant): { kept: JsonObject; lost: string[] } {
  const kept: JsonObject = {};
  const lost: string[] = [];
  const given = (keyword: keyof SchemaNode) =>
    new Set(nodes.map((node) => node[keyword]).filter((it) => it !== undefined));
  for (const [types, keyword, tighter] of BOUNDS) {
    if (!(types & type)) continue;
    const [bound] = ([...given(keyword)] as Numeric[]).sort((a, b) => -tighter * compareNumbers(a, b));
    if (typeof bound === "number") kept[keyword] = bound;
    else if (bound !== undefined) lost.push(keyword);
  }
  for (const [types, keyword] of SINGLES) {
    if (!(types & type)) continue;
    for (const value of given(keyword)) {
      if (keyword in kept || !isSupported(keyword, value)) lost.push(keyword);
      else kept[keyword] = value;
    }
  }
  if (values !== undefined) {
    if (type & (OBJECT | ARRAY) || !values.every(isPlain)) lost.push("enum");
    else kept.enum = [...values];
  }
  for (const [types, keyword] of ABSENT) if (types & type && given(keyword).size > 0) lost.push(keyword);
  return { kept, lost };
}

function isSupported(keyword: string, value: unknown): value is string | number {
  if (keyword === "format") return FORMATS.has(value as string);
  // Constrained decoding is a regular language, and the API refuses lookarounds and backreferences.
  if (keyword === "pattern") return !/\(\?<?[=!]|\\[1-9k]/.test((value as string).replace(/\\[^1-9k]/g, "_"));
  return typeof value === "number";
}

/** Keywords and messages. Closing an object that merely left `additionalProperties` out is not worth a line. */
export function lossesOf(variant: Variant): [string, string][] {
  const losses = constraintsOf(variant).lost.map((keyword): [string, string] => [
    keyword,
    "Strict mode cannot say this, so it is checked only when the reply is read.",
  ]);
  const { type, nodes } = variant;
  const rests = nodes.flatMap((node) => node.additionalProperties ?? []);
  const open = type === OBJECT && !rests.some(({ types }) => types === NO_TYPE);
  if (open && (rests.length > 0 || !nodes.some(({ properties }) => properties))) {
    losses.push(["additionalProperties", "Strict mode closes every object, so the model can add no keys here."]);
  }
  return losses;
}
