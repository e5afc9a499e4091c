import { childAt, type Segment, valueAt } from "../../../json/pointer.js";
import { isJsonObject } from "../../../json/value.js";
import { isPlainlySchema } from "../resemblance.js";

/** How one provider writes a tool. */
export interface ToolForm {
  /** The steps from the tool to the object that has its name, description and schemas. */
  readonly steps: readonly Segment[];
  /** The keys of its schemas. */
  readonly input: string;
  readonly output: string;
}

export const MCP: ToolForm = { steps: [], input: "inputSchema", output: "outputSchema" };
const ANTHROPIC: ToolForm = { steps: [], input: "input_schema", output: "output_schema" };
/** OpenAI's Responses and its older `functions`. */
const OPENAI: ToolForm = { steps: [], input: "parameters", output: "output_schema" };
const OPENAI_CHAT: ToolForm = { ...OPENAI, steps: ["function"] };

/** The form of a tool, or `undefined` for any other value, such as a tool that is built into a provider. */
export function toolFormOf(tool: unknown): ToolForm | undefined {
  if (!isJsonObject(tool)) return undefined;
  if (tool.inputSchema !== undefined) return MCP;
  if (tool.type === "function" && typeof childAt(tool.function, "name") === "string") return OPENAI_CHAT;
  if (typeof tool.name !== "string") return undefined;
  if (isJsonObject(tool.input_schema)) return ANTHROPIC;
  if (childAt(tool.parameters, "type") === "object" || isPlainlySchema(tool.parameters)) return OPENAI;
  // A function may have no parameters. One with `inputs` belongs to an Ethereum ABI.
  return tool.type === "function" && tool.inputs === undefined ? OPENAI : undefined;
}

const LISTS: readonly Segment[][] = [["result", "tools"], ["tools"], ["functions"], []];
const RESPONSE_KEYS = ["jsonrpc", "id", "result", "tools", "_meta", "nextCursor", "resultType", "ttlMs", "cacheScope"];

/** The steps to the tools of a `tools/list` response, of its result, of a request to a model, or of the bare list. */
export function toolListIn(value: unknown): readonly Segment[] | undefined {
  return LISTS.find((steps) => {
    const tools = valueAt(value, steps);
    if (!Array.isArray(tools)) return false;
    if (tools.length > 0) return tools.some(toolFormOf);
    // An empty list is a server that lost its tools only where nothing else says what the file is.
    return steps.length > 0 && Object.keys(value as object).every((key) => RESPONSE_KEYS.includes(key));
  });
}
