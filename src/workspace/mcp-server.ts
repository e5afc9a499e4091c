import { createRequire } from "node:module";
import { join } from "node:path";
import type * as ClientModule from "@modelcontextprotocol/sdk/client/index.js";
import type * as StdioModule from "@modelcontextprotocol/sdk/client/stdio.js";
import type * as TypesModule from "@modelcontextprotocol/sdk/types.js";
import { InputError } from "../json/input-error.js";

const SDK = "@modelcontextprotocol/sdk";
const MAX_PAGES = 10_000;

/** Starts an MCP server over standard input and output, reads every page of its tool list, and stops it. */
export async function listServerTools([command = "", ...args]: readonly string[], version: string): Promise<unknown[]> {
  const { Client } = sdk<typeof ClientModule>("client/index.js");
  const { StdioClientTransport } = sdk<typeof StdioModule>("client/stdio.js");
  const { PaginatedResultSchema } = sdk<typeof TypesModule>("types.js");
  const client = new Client({ name: "schemaferry", version });
  const tools: unknown[] = [];
  const cursors = new Set<string>();
  try {
    await client.connect(new StdioClientTransport({ command, args, env: process.env as Record<string, string> }));
    let cursor: string | undefined;
    do {
      // `listTools` would strip keys that it does not know, and refuse the very tools that the gate must see.
      const params = cursor === undefined ? {} : { cursor };
      const page = await client.request({ method: "tools/list", params }, PaginatedResultSchema);
      if (!Array.isArray(page.tools)) throw new Error('a page has no "tools"');
      for (const tool of page.tools) tools.push(tool);
      cursor = page.nextCursor;
      if (cursor !== undefined && (cursors.has(cursor) || cursors.add(cursor).size > MAX_PAGES)) {
        throw new Error("its pages never end");
      }
    } while (cursor !== undefined);
    return tools;
  } catch (cause) {
    const reason = (cause as Error).message;
    throw new InputError(`Cannot list the tools of "${[command, ...args].join(" ")}": ${reason}`, { cause });
  } finally {
    await client.close();
  }
}

/** The SDK is an optional peer. The project's own copy comes first, since the command may be installed elsewhere. */
function sdk<Module>(file: string): Module {
  const require = createRequire(import.meta.url);
  let path: string;
  try {
    path = require.resolve(`${SDK}/${file}`, { paths: [process.cwd(), join(import.meta.dirname, "..")] });
  } catch {
    throw new InputError(`Talking to an MCP server needs the official SDK. Run "npm install --save-dev ${SDK}".`);
  }
  return require(path);
}
