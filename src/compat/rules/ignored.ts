import type { Rule } from "./rule.js";

const $schema = "http://json-schema.org/draft-07/schema#";
const name = (beside: object) => ({
  $schema,
  properties: { name: { $ref: "#/definitions/Text", ...beside } },
  definitions: { Text: { type: "string" } },
});

export const keywordIgnored: Rule = {
  id: "keyword-ignored",
  summary: "An edited keyword has no effect in the schema's draft",
  explanation:
    "The edit looks like a constraint, and some validators apply it, but the verdicts do not count it: a keyword of another draft, one that stands beside `$ref` up to draft 7, a misspelt one, or an unknown `format`. Name the draft that you mean in `$schema`, or spell the constraint in that draft's keywords.",
  severity: "warning",
  example: { old: name({}), new: name({ maxLength: 40 }) },
};
