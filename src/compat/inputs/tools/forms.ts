import { childAt, type Segment, valueAt } from "../../../json/pointer.js";
import { isJsonObject } from "../../../json/value.js";
import { isPlainlySchema } from "../resemblance.js";

/** How one provider writes a tool. */
export interface ToolForm {
  readonly provider: "mcp" | "openai" | "anthropic";
  /** The steps from the tool to the object that has its name, description and schemas. */
  readonly steps: readonly Segment[];
  /** The key of the schema of its arguments. */
  readonly input: string;
}

/** The form of a tool, or `undefined` for any other value, such as a tool that is built into a provider. */
export function toolFormOf(tool: unknown): ToolForm | undefined {
  if (!isJsonObject(tool)) return undefined;
  if (tool.inputSchema !== undefined) return { provider: "mcp", steps: [], input: "inputSchema" };
  const isNamed = typeof tool.name === "string";
  if (isNamed && isJsonObject(tool.input_schema)) return { provider: "anthropic", steps: [], input: "input_schema" };
  // Chat Completions nests the function. Responses, and the older `functions`, do not.
  if (tool.type === "function" && typeof childAt(tool.function, "name") === "string")
    return { provider: "openai", steps: ["function"], input: "parameters" };
  const takesObject = childAt(tool.parameters, "type") === "object" || isPlainlySchema(tool.parameters);
  const isBareFunction = tool.type === "function" && !Array.isArray(tool.inputs); // An Ethereum ABI has `inputs`.
  return isNamed && (takesObject || isBareFunction)
    ? { provider: "openai", steps: [], input: "parameters" }
    : undefined;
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
