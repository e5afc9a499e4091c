import { derive } from "../../schema/node.js";
import { beyondDigest, digestOf } from "../fingerprint.js";
import { describeSchema } from "../wording.js";
import type { KeywordCheck } from "./obligation.js";
import { mirrored } from "./rule.js";

export const exclusionRules = mirrored(
  {
    id: "exclusion-added",
    summary: "`not` rules out more",
    explanation:
      "Old writers may send a value that the new `not` rules out. Under `not` every edit has the opposite effect, so widening its subschema is a break.",
  },
  {
    id: "exclusion-removed",
    summary: "`not` rules out less",
    explanation: "Old readers still reject what the old `not` ruled out.",
  },
  { wide: { type: "string" }, narrow: { type: "string", not: { const: "root" } } },
);

export const checkExclusion: KeywordCheck = (reader, { parts, solver }) => {
  const { not } = reader;
  if (!not || parts.some((part) => part.not && solver.same(part.not, not))) return [];
  return [
    {
      rules: exclusionRules,
      schema: derive(reader, { not }),
      field: "not",
      detail: digestOf(not),
      extent: () => beyondDigest(not),
      sends: `send ${describeSchema(not)}`,
      expects: `rules that out with "not"`,
      undo: "Keep allowing it",
    },
  ];
};
