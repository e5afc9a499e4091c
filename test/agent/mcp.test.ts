import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { defineTask, readMcpResult, toMcpResult, toMcpTool } from "../../src/agent/index.js";
import { contract, output, setUp, task, withoutDueDate } from "./meeting.js";

async function connect(definition, call) {
  const server = new Server({ name: "server", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [toMcpTool(definition)] }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => call(params.arguments));
  const client = new Client({ name: "client", version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  return { tools, call: (args) => client.callTool({ name: task.taskType, arguments: args }) };
}

function serve({ definition, runner }) {
  return connect(definition, async (input) => toMcpResult(await runner.run({ ...task, input })));
}

describe("a client from the official SDK", () => {
  it("lists the tool and calls it", async () => {
    const meeting = setUp({ policy: { sideEffectMode: "none" } });
    const { tools, call } = await serve(meeting);
    const { taskType: name, purpose: description, inputSchema, outputSchema } = contract;
    expect(tools).toEqual([{ name, description, inputSchema, outputSchema, annotations: { readOnlyHint: true } }]);
    const result = await call(task.input);
    expect(JSON.parse(result.content[0].text)).toEqual(output);
    expect(readMcpResult(meeting.definition, result)).toEqual({ ok: true, value: output });
  });

  it("learns what is wrong with its arguments", async () => {
    const result = await (await serve(setUp())).call({ transcript: 1 });
    expect(result.isError).toBe(true);
    expect(result.content[0].text).toMatch(/^failed: INVALID_INPUT: \/transcript: /);
  });

  it("sees nothing of an output that was held back", async () => {
    const meeting = setUp({ checks: { human_review: ({ output }) => ({ passed: false, message: output.summary }) } });
    const result = await (await serve(meeting)).call(task.input);
    expect(JSON.stringify(result)).not.toContain(output.summary);
    expect(readMcpResult(meeting.definition, result)).toMatchObject({
      code: "tool_error",
      issues: [{ message: "needs_review: ACCEPTANCE_CHECK_FAILED" }],
    });
  });

  it("can use schemas with a root $ref, Boolean properties and outside references", async () => {
    const uri = "https://example.com/count.json";
    const count = { type: "object", properties: { n: { $ref: "#/$defs/n" } }, $defs: { n: { type: "integer" } } };
    const inputSchema = { type: "object", properties: { any: true, none: false } };
    const definition = defineTask(
      { ...contract, inputSchema, outputSchema: { $ref: uri } },
      { resources: { [uri]: count } },
    );
    const { call } = await connect(definition, (structuredContent) => ({ content: [], structuredContent }));
    expect((await call({ n: 1 })).structuredContent).toEqual({ n: 1 });
    await expect(call({ n: "1" })).rejects.toThrow("does not match the tool's output schema");
  });
});

describe("the adapter", () => {
  it("states an assumed draft", () => {
    const { inputSchema } = toMcpTool(defineTask(contract, { dialect: "draft-07" }));
    expect(inputSchema.$schema).toBe("http://json-schema.org/draft-07/schema#");
  });

  it("refuses what MCP cannot carry", () => {
    expect(() => toMcpTool(defineTask({ ...contract, inputSchema: { type: "string" } }))).toThrow("only objects");
    expect(() => toMcpTool(defineTask({ ...contract, taskType: "follow up" }))).toThrow("Pass another");
  });

  it.each([{ content: [] }, { content: [], structuredContent: withoutDueDate }, null])(
    "refuses the result %j",
    (result) => {
      const { code, issues } = readMcpResult(defineTask(contract), result);
      expect([code, issues[0].code]).toEqual(["invalid_result", "required"]);
    },
  );
});
