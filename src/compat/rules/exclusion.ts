import { describeSchema } from "../wording.js";
import { byDigest, checkWhole } from "./obligation.js";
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

export const checkExclusion = checkWhole("not", (not) => ({
  rules: exclusionRules,
  sends: `send ${describeSchema(not)}`,
  expects: `rules that out with "not"`,
  undo: "Keep allowing it",
  ...byDigest(not),
}));
