import { derive } from "../../schema/node.js";
import { beyondDigest, digestOf } from "../fingerprint.js";
import { describeSchema } from "../wording.js";
import type { KeywordCheck } from "./obligation.js";
import { mirrored } from "./rule.js";

export const namesRules = mirrored(
  {
    id: "names-narrowed",
    summary: "A map allows fewer property names",
    explanation:
      "Old writers may use a name that the new `propertyNames`, or the `patternProperties` of a closed object, leave out.",
  },
  {
    id: "names-widened",
    summary: "A map allows more property names",
    explanation: "Old readers reject the names that only the new schema allows.",
  },
  { wide: { type: "object" }, narrow: { type: "object", propertyNames: { pattern: "^[a-z]+$" } } },
);

export const checkNames: KeywordCheck = (reader, { parts, solver }) => {
  const { propertyNames } = reader;
  if (!propertyNames || parts.some((part) => part.propertyNames && solver.same(part.propertyNames, propertyNames)))
    return [];
  return [
    {
      rules: namesRules,
      schema: derive(reader, { propertyNames }),
      field: "propertyNames",
      detail: digestOf(propertyNames),
      extent: () => beyondDigest(propertyNames),
      sends: "use other property names",
      expects: `needs each name to be ${describeSchema(propertyNames)}`,
      undo: "Keep allowing those names",
    },
  ];
};
