import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { defineTask, readMcpResult, toMcpResult, toMcpTool } from "../../src/agent/index.js";
import { contract, output, setUp, task, withoutDueDate } from "./meeting.js";

async function connect(definition, call, options) {
  const server = new Server({ name: "server", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [toMcpTool(definition, options)] }));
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

  const draft4 = "http://json-schema.org/draft-04/schema#";
  const under = (a, rest) => ({ type: "object", properties: { a }, ...rest });
  it.each([
    [under({ pattern: "^a\\-b$" }), "a-b", "ab"],
    [under({ minimum: 0, exclusiveMinimum: true }, { $schema: draft4, id: "urn:old" }), 1, 0],
    [under({ prefixItems: [{ type: "string" }], items: false }), ["x"], ["x", "y"]],
    [under({ oneOf: [{ prefixItems: [{ const: 1 }] }, { prefixItems: [{ const: 2 }] }] }), [1], [3]],
    [under({ dependentRequired: { b: ["c"] } }), { b: 1, c: 1 }, { b: 1 }],
    [under({ type: "number", multipleOf: 0.01 }), 19.99, "19.99"],
    [under({ type: "string", format: "byte" }), "not base 64", 1],
  ])("lists %j, and checks results by it", async (schema, valid, invalid) => {
    const definition = defineTask({ ...contract, inputSchema: schema, outputSchema: schema });
    const { call } = await connect(definition, (structuredContent) => ({ content: [], structuredContent }));
    expect((await call({ a: valid })).structuredContent).toEqual({ a: valid });
    await expect(call({ a: invalid })).rejects.toThrow("does not match the tool's output schema");
  });

  it("gets an output that is no object as text, where it speaks an earlier release", async () => {
    const definition = defineTask({ ...contract, outputSchema: { type: "array" } });
    const outcome = { result: { status: "succeeded", output: [1] }, issues: [] };
    const options = { protocol: "2025-11-25" };
    const { call } = await connect(definition, () => toMcpResult(outcome, options), options);
    expect((await call({})).content).toEqual([{ type: "text", text: "[1]" }]);
    expect(toMcpTool(definition).outputSchema).toEqual({ type: "array" });
    expect(readMcpResult(definition, toMcpResult(outcome))).toEqual({ ok: true, value: [1] });
  });
});

describe("the adapter", () => {
  it("writes an input of any draft in 2020-12", () => {
    const inputSchema = { type: "object", properties: { pair: { items: [{ const: 1 }], additionalItems: false } } };
    expect(toMcpTool(defineTask({ ...contract, inputSchema }, { dialect: "draft-07" })).inputSchema).toEqual({
      type: "object",
      properties: { pair: { prefixItems: [{ const: 1 }], items: false } },
    });
  });

  it("tells a request for input from a result", () => {
    const read = (result) => readMcpResult(defineTask(contract), { structuredContent: output, ...result });
    const request = { resultType: "input_required", requestState: "s" };
    expect(read(request)).toMatchObject({ ok: false, code: "input_required", requestState: "s" });
    expect(read({ resultType: "later" })).toMatchObject({ ok: false, code: "invalid_result" });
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
