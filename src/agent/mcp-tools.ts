import { InputError } from "../json/input-error.js";
import type { JsonObject } from "../json/value.js";
import { checkSettings } from "../runtime/settings.js";
import { errorTextOf } from "./providers/mcp.js";
import type { Tool } from "./task/options.js";

/** The part of the official SDK's connected `Client` that is used. */
export interface McpClient {
  listTools(params?: { cursor?: string }): Promise<{
    tools: readonly { name: string; description?: string | undefined; inputSchema: object }[];
    nextCursor?: string | undefined;
  }>;
  callTool(
    params: { name: string; arguments: JsonObject; _meta: Record<string, string> },
    resultSchema: undefined,
    options: { signal: AbortSignal },
  ): Promise<Record<string, unknown>>;
}

/** A server's own hints are not believed, as MCP advises: a wrong one would let a side effect run unapproved. */
export interface McpToolOptions {
  /** The tools that change nothing. */
  readOnly?: readonly string[] | undefined;
  safeToRepeat?: readonly string[] | undefined;
}

/** Every tool of an MCP server, for a runner's `tools`. A call gives its `structuredContent`, or else its `content`. */
export async function fromMcpTools(
  client: McpClient,
  options: McpToolOptions = {},
): Promise<Record<string, Tool<JsonObject>>> {
  checkSettings("fromMcpTools", options, { readOnly: "object", safeToRepeat: "object" });
  const { readOnly = [], safeToRepeat = [] } = options;
  const tools = new Map<string, Tool<JsonObject>>();
  for await (const { name, description, inputSchema } of listTools(client)) {
    tools.set(name, {
      description,
      inputSchema,
      readOnly: readOnly.includes(name),
      safeToRepeat: safeToRepeat.includes(name),
      async run(args, { signal, idempotencyKey }) {
        const _meta = { "schemaferry/idempotencyKey": idempotencyKey };
        return valueIn(await client.callTool({ name, arguments: args, _meta }, undefined, { signal }));
      },
    });
  }
  const stray = [...readOnly, ...safeToRepeat].find((name) => !tools.has(name));
  if (stray !== undefined) throw new InputError(`The MCP server has no tool ${JSON.stringify(stray)}`);
  return Object.fromEntries(tools);
}

async function* listTools(client: McpClient) {
  const cursors = new Set<string | undefined>([undefined]);
  for (const cursor of cursors) {
    const { tools, nextCursor } = await client.listTools(cursor === undefined ? {} : { cursor });
    yield* tools;
    if (nextCursor === undefined) return;
    cursors.add(nextCursor);
  }
  throw new InputError("The MCP server's list of tools has no end: it gave the same cursor twice");
}

function valueIn({ resultType = "complete", isError, content, structuredContent }: Record<string, unknown>): unknown {
  if (resultType !== "complete") throw new Error(`The call did not complete: its resultType is ${String(resultType)}`);
  if (isError) throw new Error(errorTextOf(content));
  return structuredContent === undefined ? content : structuredContent;
}
