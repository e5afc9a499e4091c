import { compareNumbers, isMultipleOf } from "../../json/decimal.js";
import { INTEGER_FORMATS } from "../../schema/formats/integers.js";
import type { SchemaNode } from "../../schema/node.js";
import { quote } from "../wording.js";
import { checkWhole } from "./obligation.js";
import { mirrored } from "./rule.js";

export const rangeRules = mirrored(
  {
    id: "range-narrowed",
    summary: "A number's bounds or `multipleOf` allow less",
    explanation: "Old writers may send numbers that lie outside the new bounds, or off the new step.",
  },
  {
    id: "range-widened",
    summary: "A number's bounds or `multipleOf` allow more",
    explanation: "Old readers reject numbers beyond the old bounds, or off the old step.",
  },
  { wide: { type: "integer", maximum: 100 }, narrow: { type: "integer", maximum: 10 } },
);

const KEYWORDS = [
  { field: "minimum", beyond: "below", needs: "at least", sign: 1 },
  { field: "exclusiveMinimum", beyond: "at or below", needs: "more than", sign: 1 },
  { field: "maximum", beyond: "above", needs: "at most", sign: -1 },
  { field: "exclusiveMaximum", beyond: "at or above", needs: "less than", sign: -1 },
  { field: "multipleOf", beyond: "that is no multiple of", needs: "a multiple of", sign: 0 },
] as const;

export const RANGE_CHECKS = KEYWORDS.map(({ field, beyond, needs, sign }) =>
  checkWhole(
    field,
    (bound, writer, reader) => ({
      rules: rangeRules,
      detail: `${field} ${bound}`,
      sends: `send a number ${beyond} ${bound}`,
      expects: `needs ${needs} ${bound}`,
      undo: undoFor(field, reader, writer),
    }),
    (own, bound) => (sign === 0 ? isMultipleOf(own, bound) : compareNumbers(own, bound) * sign >= 0),
  ),
);

type Bound = (typeof KEYWORDS)[number]["field"];

function undoFor(field: Bound, reader: SchemaNode, writer: SchemaNode | undefined): string {
  const [was, now] = [writer && formatBehind(writer, field), formatBehind(reader, field)];
  if (now) return was ? `Keep the format ${quote(was)}` : `Leave out the format ${quote(now)}`;
  return writer && !was ? `Keep ${field} at ${writer[field]}` : `Leave out ${field}`;
}

/** The integer format that a node's bound comes from, if its author did not write that bound. */
function formatBehind(node: SchemaNode, field: Bound): string | undefined {
  const format = String(node.source?.format);
  const [minimum, maximum] = INTEGER_FORMATS.get(format) ?? [];
  const ends: Partial<Record<Bound, unknown>> = { minimum, maximum };
  return node[field] === ends[field] && node[field] !== node.source?.[field] ? format : undefined;
}
