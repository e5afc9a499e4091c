// How to draw a value for each keyword of the five drafts.
import type { DialectName } from "../../src/schema/options.js";
import type { Random } from "../support/random.js";
import { NAMES, type Theme, VALUES } from "./universe.js";

export interface Draw {
  random: Random;
  /** A subschema for the same value. */
  inPlace(): unknown;
  /** A subschema for an item, a member or, with a theme, a name. */
  nested(theme?: Theme): unknown;
}

export type KeywordRow = [name: string, draw: (draw: Draw) => unknown, first?: DialectName, last?: DialectName];

const TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"];
// Hyperjump's `additionalProperties` overlooks a lone empty pattern, so `(?:)` stands for it.
const PATTERNS = [
  "a",
  "b",
  "^a",
  "b$",
  "^a$",
  "^.$",
  "^[ab]*$",
  "^a+$",
  "^(ab)+$",
  "^a|b$",
  "\\d",
  "^(?!a)",
  "..",
  "^[^b]{1,2}$",
  "(?:)",
];

const count = ({ random }: Draw) => random.below(4);
const bound = ({ random }: Draw) => random.pick([-1, 0, 0.5, 1, 1.5, 2, 3, 4]);
const flag = ({ random }: Draw) => !random.oneIn(4);
const names = ({ random }: Draw) => random.some(NAMES, 2);
const inPlace = (draw: Draw) => draw.inPlace();
const nested = (draw: Draw) => draw.nested();
const nestedOrClosed = (draw: Draw) => (draw.random.oneIn(2) ? false : draw.nested());
const branches = (draw: Draw) => draw.random.list(1, 3, draw.inPlace);
const tuple = (draw: Draw) => draw.random.list(1, 3, () => draw.nested());
const keyed = (keys: string[], value: (draw: Draw) => unknown) => (draw: Draw) =>
  Object.fromEntries(draw.random.some(keys, 3).map((key) => [key, value(draw)]));

export const GENERAL: KeywordRow[] = [
  ["type", ({ random }) => (random.oneIn(3) ? random.some(TYPES, 3) : random.pick(TYPES))],
  ["type", ({ random }) => random.pick(["integer", "string"])],
  ["enum", ({ random }) => structuredClone(random.some(VALUES, 4))],
  ["const", ({ random }) => structuredClone(random.pick(VALUES)), "draft-06"],
];

export const COMBINATORS: KeywordRow[] = [
  ["allOf", branches],
  ["anyOf", branches],
  ["oneOf", branches],
  ["not", inPlace],
  ["if", inPlace, "draft-07"],
  ["then", inPlace, "draft-07"],
  ["else", inPlace, "draft-07"],
];

export const THEMED: Record<Theme, KeywordRow[]> = {
  number: [
    ["minimum", bound],
    ["maximum", bound],
    ["exclusiveMinimum", flag, "draft-04", "draft-04"],
    ["exclusiveMaximum", flag, "draft-04", "draft-04"],
    ["exclusiveMinimum", bound, "draft-06"],
    ["exclusiveMaximum", bound, "draft-06"],
    // Exact in binary, since Hyperjump's `multipleOf` is not exact in decimal.
    ["multipleOf", ({ random }) => random.pick([0.25, 0.5, 1, 1.5, 2, 3])],
  ],
  string: [
    ["minLength", count],
    ["maxLength", count],
    ["pattern", ({ random }) => random.pick(PATTERNS)],
    ["pattern", ({ random }) => random.pick(PATTERNS)],
    ["format", ({ random }) => random.pick(["ipv4", "date-time", "unheard-of"])],
  ],
  array: [
    ["items", nested],
    ["items", tuple, "draft-04", "2019-09"],
    ["additionalItems", nestedOrClosed, "draft-04", "2019-09"],
    ["prefixItems", tuple, "2020-12"],
    ["contains", nested, "draft-06"],
    ["minContains", count, "2019-09"],
    ["maxContains", count, "2019-09"],
    ["minItems", count],
    ["maxItems", count],
    ["uniqueItems", flag],
    ["unevaluatedItems", nestedOrClosed, "2019-09"],
  ],
  object: [
    ["properties", keyed(NAMES, nested)],
    ["properties", keyed(NAMES, nested)],
    ["patternProperties", keyed(PATTERNS, nested)],
    ["additionalProperties", nestedOrClosed],
    ["propertyNames", (draw) => draw.nested("string"), "draft-06"],
    ["required", names],
    ["minProperties", count],
    ["maxProperties", count],
    [
      "dependencies",
      keyed(NAMES, (draw) => (draw.random.oneIn(2) ? names(draw) : draw.inPlace())),
      "draft-04",
      "draft-07",
    ],
    ["dependentRequired", keyed(NAMES, names), "2019-09"],
    ["dependentSchemas", keyed(NAMES, inPlace), "2019-09"],
    ["unevaluatedProperties", nestedOrClosed, "2019-09"],
  ],
};

/** Keywords that mean little without another. */
export const COMPANIONS: Record<string, string[]> = {
  if: ["then", "else"],
  then: ["if"],
  else: ["if"],
  minContains: ["contains"],
  maxContains: ["contains"],
  additionalItems: ["items"],
};
