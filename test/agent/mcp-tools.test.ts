import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { fromMcpTools, readMcpResult, toMcpResult } from "../../src/agent/index.js";
import { codeOf, output, payout, statesOf, task } from "./payout.js";
import { INPUT_SCHEMAS } from "./payout-contract.js";

/** A client of a server that lists one tool a page, and claims that none changes anything. */
async function connect(call) {
  const tools = Object.entries(INPUT_SCHEMAS).map(([name, inputSchema]) => ({
    name,
    inputSchema,
    annotations: { readOnlyHint: true },
  }));
  const server = new Server({ name: "server", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) =>
    params?.cursor ? { tools: tools.slice(1) } : { tools: tools.slice(0, 1), nextCursor: "2" },
  );
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => call(params));
  const client = new Client({ name: "client", version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client;
}

describe("an MCP server's tools", () => {
  it("wait for approval whatever their hints say, and get the key", async () => {
    const call = vi.fn(() => ({ content: [], structuredContent: { id: "tx-1" } }));
    const { runner, decide } = payout({ tools: await fromMcpTools(await connect(call)) });
    const { approvalRequest } = await runner.run(task);
    expect(call).not.toHaveBeenCalled();
    await decide(approvalRequest);
    expect((await runner.resume(approvalRequest)).effects).toMatchObject([
      { value: { id: "tx-1" } },
      { state: "done" },
    ]);
    const _meta = { "schemaferry/idempotencyKey": expect.stringMatching(/^\w{32}$/) };
    expect(call.mock.calls[0][0]).toEqual({ name: "pay", arguments: { cents: 500 }, _meta });
  });

  it.each([
    [{ isError: true, content: [{ type: "text", text: "No funds" }] }, "No funds"],
    [{ resultType: "input_required", content: [] }, "did not complete"],
  ])("fail on %j", async (reply, message) => {
    const tools = await fromMcpTools(await connect(() => reply));
    const outcome = await payout({ tools, policy: { unattended: true } }).runner.run(task);
    expect([codeOf(outcome), statesOf(outcome)]).toEqual(["TOOL_ERROR", ["failed"]]);
    expect(outcome.cause.message).toContain(message);
  });

  it("are read-only where the caller says so, by a name that exists", async () => {
    const client = await connect(() => ({ content: [] }));
    expect((await fromMcpTools(client, { readOnly: ["mail"] })).mail.readOnly).toBe(true);
    await expect(fromMcpTools(client, { safeToRepeat: ["mial"] })).rejects.toThrow('no tool "mial"');
  });

  it("are refused if their list has no end", async () => {
    await expect(fromMcpTools({ listTools: async () => ({ tools: [], nextCursor: "1" }) })).rejects.toThrow("no end");
  });
});

it("a served task's approval can be followed up by the id in its result", async () => {
  const { runner, approvals, decide, definition } = payout();
  const client = await connect(async ({ name, arguments: input }) =>
    toMcpResult(await (name === "payout" ? runner.run({ ...task, input }) : runner.resume(input.executionId))),
  );
  const held = await client.callTool({ name: "payout", arguments: task.input });
  const { executionId } = readMcpResult(definition, held);
  expect(held.content[0].text).toBe(`needs_review: APPROVAL_REQUIRED: executionId ${executionId}`);
  await decide((await approvals.find(executionId)).approvalRequest);
  const done = await client.callTool({ name: "follow_up", arguments: { executionId } });
  expect(readMcpResult(definition, done)).toEqual({ ok: true, value: output });
});
