import { compareNumbers, type Numeric } from "../../../json/decimal.js";
import { type ExactValue, isPlain, type JsonObject } from "../../../json/value.js";
import type { SchemaNode } from "../../../schema/node.js";
import { unicodeSource } from "../../../schema/pattern.js";
import { ANY_TYPE, ARRAY, NO_TYPE, NUMBER, OBJECT, STRING, type TypeSet } from "../../../schema/types.js";
import type { Subset } from "./subset.js";
import type { Variant } from "./variant.js";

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

/** The constraints that the provider takes as they are, and those that it cannot take, each with its value. */
export function constraintsOf(variant: Variant, subset: Subset): { kept: JsonObject; lost: [string, unknown][] } {
  const { type, nodes, values } = variant;
  const isLiteral = (value: unknown): boolean => typeof value !== "string" || subset.takesLiteral(value);
  // The listed values meet the other constraints already.
  if (values?.every(isPlain) && values.every(isLiteral) && !(type & (OBJECT | ARRAY))) {
    return { kept: { enum: [...values] }, lost: [] };
  }
  const kept: JsonObject = {};
  const lost: [string, unknown][] = values === undefined ? [] : [["enum", values]];
  const given = (types: TypeSet, keyword: keyof SchemaNode): unknown[] =>
    types & type ? [...new Set(nodes.flatMap((node) => (node[keyword] === undefined ? [] : [node[keyword]])))] : [];
  const offer = (keyword: string, value: unknown): void => {
    if (keyword in kept || typeof value === "object" || !subset.takes(keyword, value as string | number)) {
      lost.push([keyword, value]);
    } else kept[keyword] = value as string | number;
  };
  for (const [types, keyword, tighter] of BOUNDS) {
    const [bound] = (given(types, keyword) as Numeric[]).sort((a, b) => -tighter * compareNumbers(a, b));
    if (bound !== undefined) offer(keyword, bound);
  }
  for (const [types, keyword] of SINGLES) {
    for (const value of given(types, keyword)) {
      offer(keyword, keyword === "pattern" ? unicodeSource(value as string) : value);
    }
  }
  for (const [types, keyword] of ABSENT) for (const value of given(types, keyword)) lost.push([keyword, value]);
  return { kept, lost };
}

/** Tells the model, in a description, the simple constraints that its decoder does not hold it to. */
export function hintsOf(lost: readonly [string, unknown][]): string {
  const isSimple = ([keyword, value]: [string, unknown]): boolean =>
    typeof value !== "object" || (keyword === "enum" && isPlain(value as ExactValue));
  return lost
    .filter(isSimple)
    .map(([keyword, value]) => `${keyword}: ${JSON.stringify(value)}`)
    .join(", ");
}

/** Keywords and messages. Closing an object that merely left `additionalProperties` out is not worth a line. */
export function lossesOf(variant: Variant, subset: Subset): [string, string][] {
  const losses = constraintsOf(variant, subset).lost.map(([keyword]): [string, string] => [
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
