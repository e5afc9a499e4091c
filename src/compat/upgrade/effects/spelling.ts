import { isNumeric } from "../../../json/decimal.js";
import { numberSpelt, spell } from "../../../operations/kinds/spelling.js";
import type { Spell } from "../../../operations/operation.js";
import type { Assertions, SchemaNode } from "../../../schema/node.js";
import { INTEGER, NUMBER, STRING } from "../../../schema/types.js";
import { type Bounds, exactly } from "../preimage/bounds.js";
import { type Effect, hazard } from "../preimage/effect.js";
import { ANYTHING, among, or, schema } from "../preimage/logic.js";
import type { Workshop } from "../preimage/workshop.js";
import { retyping } from "./retyping.js";

/** Some numbers, and their spellings. */
type Range = Record<"numbers" | "strings", SchemaNode>;

const SPELLING = "^(?!-0$)-?(?:0|[1-9][0-9]*)(?:\\.[0-9]*[1-9])?$";
/** Up to so many digits, the least and the largest integer are doubles. */
const MOST_DIGITS = 15;

const range = (numbers: Assertions, pattern: string): Range => ({
  numbers: schema(numbers),
  strings: schema({ types: STRING, pattern }),
});
const ALL = range({ types: NUMBER }, SPELLING);
const RANGES = [
  range({ types: INTEGER, minimum: 1 }, "^[1-9][0-9]*$"),
  range({ types: INTEGER, maximum: -1 }, "^-[1-9][0-9]*$"),
  range({ types: NUMBER, minimum: 0 }, `^(?!-)${SPELLING}`),
  range({ values: [0] }, "^0$"),
  ...Array.from({ length: MOST_DIGITS }, (_, zeros) => [
    range({ types: INTEGER, minimum: 10 ** zeros, maximum: 10 ** (zeros + 1) - 1 }, `^[1-9][0-9]{${zeros}}$`),
    range({ types: INTEGER, minimum: 1 - 10 ** (zeros + 1), maximum: -(10 ** zeros) }, `^-[1-9][0-9]{${zeros}}$`),
  ]).flat(),
];

/** No schema for numbers says how they are spelt, nor the reverse. So this gathers whole ranges that are sure to fit. */
function fittingRanges(own: SchemaNode, result: keyof Range, workshop: Workshop): Bounds {
  const fits = (each: Range): boolean => workshop.includes(own, each[result]);
  if (fits(ALL)) return exactly(ANYTHING);
  const given = RANGES.filter(fits).map((each) => (result === "strings" ? each.numbers : each.strings));
  return { must: or(...given), may: ANYTHING };
}

export function stringify(operation: Spell<"stringify">, workshop: Workshop): Effect {
  const fitting = (own: SchemaNode): Bounds => {
    if (own.values === undefined) return fittingRanges(own, "strings", workshop);
    const texts = own.values.filter((value) => typeof value === "string" && workshop.accepts(own, value));
    return exactly(among(texts.flatMap((text) => numberSpelt(text as string) ?? [])));
  };
  return retyping(operation, { from: NUMBER, to: STRING, fitting }, workshop);
}

export function parse(operation: Spell<"parse">, workshop: Workshop): Effect {
  const fitting = (own: SchemaNode): Bounds => {
    if (own.values === undefined) return fittingRanges(own, "numbers", workshop);
    const numbers = own.values.filter(isNumeric).filter((value) => workshop.accepts(own, value));
    return exactly(among(numbers.map(spell)));
  };
  const hazards = [hazard("refusal", operation, schema({ pattern: SPELLING }))];
  return retyping(operation, { from: STRING, to: NUMBER, fitting, hazards }, workshop);
}
