import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProject, ROOT } from "../support/cli.js";

/** Speaks the protocol by hand, since the SDK's own server puts every tool on one page. */
const pagedServer = (lastCursor) => `
import { createInterface } from "node:readline";
const tool = (name) => ({ name, inputSchema: {}, "x-team": "billing" });
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const serverInfo = { name: "paged", version: "1" };
  const result = method === "initialize" ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo }
    : params?.cursor ? { tools: [tool("b")], nextCursor: ${lastCursor} } : { tools: [tool("a")], nextCursor: "2" };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
}`;

const zodServer = (units) => `
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod4";
const server = new McpServer({ name: "weather", version: "1" });
server.registerTool("forecast", { inputSchema: { unit: z.enum(${JSON.stringify(units)}) } }, () => ({ content: [] }));
await server.connect(new StdioServerTransport());`;

const save = ["tools", "--out", "tools.json", "--", process.execPath, "server.mjs"];

test("writes every page as the server sent it, and nothing where the pages never end", () => {
  const project = createProject({ "server.mjs": pagedServer("undefined") });
  expect(project.run(save)).toMatchObject({ status: 0, stdout: "Wrote 2 tools to tools.json\n" });
  const saved = { tools: ["a", "b"].map((name) => ({ name, inputSchema: {}, "x-team": "billing" })) };
  project.write({ "server.mjs": pagedServer('"2"') });
  expect(project.run(save)).toMatchObject({ status: 2, stderr: expect.stringContaining("its pages never end") });
  expect(JSON.parse(project.read("tools.json"))).toEqual(saved);
});

test("a server with Zod tools is gated in two commands", () => {
  const tools = [
    {
      name: "forecast",
      inputSchema: { type: "object", properties: { unit: { enum: ["C", "F"] } }, required: ["unit"] },
    },
  ];
  const project = createProject({ "server.mjs": zodServer(["C"]), "tools.json": { tools } });
  for (const name of ["@modelcontextprotocol", "zod4"])
    symlinkSync(join(ROOT, "node_modules", name), project.path(`../node_modules/${name}`));
  project.commit();
  expect(project.run(save).status).toBe(0);
  expect(project.run(["check", "tools.json", "--against", "main"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("enum-narrowed"),
  });
});
