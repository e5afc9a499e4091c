import type { Rule } from "./rule.js";

const search = { name: "search", inputSchema: { type: "object" } };
const fetch = { name: "fetch", inputSchema: { type: "object" } };
const withOutput = { ...search, outputSchema: { type: "object" } };

export const toolRemoved: Rule = {
  id: "tool-removed",
  summary: "A tool is gone",
  explanation: "Tools pair by name, so a renamed tool is a removed one: calls under the old name fail.",
  severity: "breaking",
  example: { old: { tools: [search, fetch] }, new: { tools: [search] } },
};

export const toolAdded: Rule = {
  id: "tool-added",
  summary: "A tool is new",
  explanation: "This breaks no one, and needs a minor version.",
  severity: "info",
  example: { old: { tools: [search] }, new: { tools: [search, fetch] } },
};

export const outputRemoved: Rule = {
  id: "output-removed",
  summary: "A tool no longer has an `outputSchema`",
  explanation: "Callers that read the structured result are no longer promised one.",
  severity: "breaking",
  example: { old: { tools: [withOutput] }, new: { tools: [search] } },
};

export const outputAdded: Rule = {
  id: "output-added",
  summary: "A tool now has an `outputSchema`",
  explanation: "This breaks no one, and needs a minor version.",
  severity: "info",
  example: { old: { tools: [search] }, new: { tools: [withOutput] } },
};

export const safetyWeakened: Rule = {
  id: "safety-weakened",
  summary: "A tool's annotations promise less",
  explanation:
    "The tool is no longer read-only or idempotent, or is now destructive or open to the world. Clients may have let it run without asking on the strength of the old hint. A hint that is left out has the default that MCP gives it.",
  severity: "warning",
  example: { old: { tools: [{ ...search, annotations: { readOnlyHint: true } }] }, new: { tools: [search] } },
};
