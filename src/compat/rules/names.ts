import { describeSchema } from "../wording.js";
import { byDigest, checkWhole } from "./obligation.js";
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

export const checkNames = checkWhole("propertyNames", (names) => ({
  rules: namesRules,
  sends: "use other property names",
  expects: `needs each name to be ${describeSchema(names)}`,
  undo: "Keep allowing those names",
  ...byDigest(names),
}));
