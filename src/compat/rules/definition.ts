import type { Rule } from "./rule.js";

const one = { $defs: { Request: { type: "object" } } };
const two = { $defs: { Request: { type: "object" }, Cursor: { type: "string" } } };

export const definitionRemoved: Rule = {
  id: "definition-removed",
  summary: "A bundle lost a definition",
  explanation:
    "In a file that holds only definitions, each one is public: other schemas and generated code refer to it by name. Under a root schema definitions are private, and may be renamed, inlined or removed freely.",
  severity: "breaking",
  example: { old: two, new: one },
};

export const definitionAdded: Rule = {
  id: "definition-added",
  summary: "A bundle has a new definition",
  explanation: "This breaks no one, and needs a minor version.",
  severity: "info",
  example: { old: one, new: two },
};
