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

export const toolUnusable: Rule = {
  id: "tool-unusable",
  summary: "Clients will drop or refuse a tool",
  explanation:
    "A schema's root no longer says `type: object`, an `x-mcp-header` is invalid, or `execution.taskSupport` rules out a way to call the tool. The same arguments may still validate, but existing clients never get to send them.",
  severity: "breaking",
  example: { old: { tools: [search] }, new: { tools: [{ ...search, execution: { taskSupport: "required" } }] } },
};

export const readOnlyLost: Rule = {
  id: "read-only-lost",
  summary: "A tool is no longer read-only",
  explanation:
    "Clients run a tool with `readOnlyHint` unattended, and some offer no others. They now have to ask first, or they let it write on the strength of the old hint.",
  severity: "breaking",
  example: { old: { tools: [{ ...search, annotations: { readOnlyHint: true } }] }, new: { tools: [search] } },
};

export const safetyWeakened: Rule = {
  id: "safety-weakened",
  summary: "A tool's annotations promise less",
  explanation:
    "The tool is no longer idempotent, or is now destructive or open to the world. Clients may have let it run without asking on the strength of the old hint. A hint that is left out has the default that MCP gives it.",
  severity: "warning",
  example: { old: { tools: [{ ...search, annotations: { idempotentHint: true } }] }, new: { tools: [search] } },
};

export const descriptionChanged: Rule = {
  id: "description-changed",
  summary: "A tool's description has changed",
  explanation:
    "The description steers the model: it decides when the tool is called, and with what. Read the new text.",
  severity: "warning",
  example: {
    old: { tools: [{ ...search, description: "Searches the open orders." }] },
    new: { tools: [{ ...search, description: "Searches all orders." }] },
  },
};
