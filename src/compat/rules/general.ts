import type { Rule } from "./rule.js";

const node = (name: object) => ({ properties: { name: { type: "string", ...name }, child: { $ref: "#/$defs/Node" } } });
const shortTop = { properties: { top: { properties: { name: { maxLength: 9 } } } } };

export const unnamedBreak: Rule = {
  id: "schema-changed",
  summary: "A break that no other rule names",
  explanation:
    "The solver found a document that the writer allows and the reader rejects, and it could not be pinned on one place, as when only the deeper uses of a recursive definition break. The example is exact: validate it against the reader's schema to see why it fails.",
  severity: "breaking",
  example: {
    old: { $defs: { Node: node({}) }, properties: { top: { $ref: "#/$defs/Node" } }, if: true, then: shortTop },
    new: { $defs: { Node: node({ maxLength: 9 }) }, properties: { top: { $ref: "#/$defs/Node" } } },
  },
};

export const undecided: Rule = {
  id: "undecided",
  summary: "The change could be neither proved nor shown to break",
  explanation:
    "The solver met something that it cannot model, such as a back-reference in a pattern, or used up its budget. This never passes the gate. Simplify the keyword that the finding names, raise the budget, or check the change yourself and accept the finding.",
  severity: "unknown",
  example: {
    old: { type: "string", pattern: "^([a-z]+)-\\1$" },
    new: { type: "string", pattern: "^([a-z0-9]+)-\\1$" },
  },
};
