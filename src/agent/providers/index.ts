export { type A2aArtifact, type A2aArtifact03, fromA2aArtifact, toA2aArtifact } from "./a2a.js";
export { toAnthropicStrict } from "./anthropic.js";
export {
  type McpOptions,
  type McpReply,
  type McpResult,
  type McpTool,
  readMcpResult,
  toMcpResult,
  toMcpTool,
} from "./mcp.js";
export { toOpenAiStrict } from "./openai.js";
export type { StrictReply, StrictSchema } from "./strict/strict.js";
export type { Unexpressed } from "./strict/variant.js";
