import { derive } from "../../schema/node.js";
import { beyondDigest, digestOf } from "../fingerprint.js";
import { count, describeSchema } from "../wording.js";
import type { KeywordCheck } from "./obligation.js";
import { mirrored } from "./rule.js";

export const containsRules = mirrored(
  {
    id: "contains-narrowed",
    summary: "`contains` asks more of an array",
    explanation: "Old writers may send an array with too few, or too many, items that fit `contains`.",
  },
  {
    id: "contains-widened",
    summary: "`contains` asks less of an array",
    explanation: "Old readers still count the items that fit the old `contains`.",
  },
  { wide: { type: "array" }, narrow: { type: "array", contains: { const: "admin" } } },
);

export const checkContains: KeywordCheck = (reader, { parts, solver }) => {
  const { contains, minContains, maxContains } = reader;
  if (!contains) return [];
  const alike = parts.filter((part) => part.contains && solver.same(part.contains, contains));
  if (alike.some((part) => part.minContains === minContains && part.maxContains === maxContains)) return [];
  const least = minContains ?? 1;
  const amount = maxContains === undefined ? `at least ${count(least, "item")}` : `${least} to ${maxContains} items`;
  return [
    {
      rules: containsRules,
      schema: derive(reader, { contains, minContains, maxContains }),
      field: "contains",
      detail: `${least} ${maxContains} ${digestOf(contains)}`,
      extent: () => beyondDigest(contains),
      sends: "send another mix of items",
      expects: `needs ${amount} to be ${describeSchema(contains)}`,
      undo: "Keep contains as it was",
    },
  ];
};
