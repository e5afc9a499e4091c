import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import Anthropic from "@anthropic-ai/sdk";
import { betaStandardSchemaOutputFormat } from "@anthropic-ai/sdk/helpers/beta/standard-schema";
import { generateText, Output } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import OpenAI from "openai";
import { standardResponseFormat } from "openai/helpers/standard-schema";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod4";
import { defineContract } from "../../src/index.js";

const V2 = z.object({ quantity: z.number() });
const order = defineContract({
  type: "order",
  normalized: V2,
  versions: {
    1: { schema: z.object({ qty: z.number() }), upgrade: ({ qty }) => ({ quantity: qty }) },
    2: { schema: V2 },
  },
});
const text = JSON.stringify({ type: "order", schemaVersion: "1", payload: { qty: 3 } });
const asked = { properties: { schemaVersion: { const: "2" }, payload: { required: ["quantity"] } } };
const messages = [{ role: "user", content: "Order three." }];

async function mockProvider(reply) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(await json(request));
    response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, options: { baseURL: `http://127.0.0.1:${server.address().port}`, apiKey: "none", maxRetries: 0 } };
}

test("the AI SDK takes a contract", async () => {
  const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
  const doGenerate = { content: [{ type: "text", text }], finishReason: { unified: "stop" }, usage, warnings: [] };
  const model = new MockLanguageModelV3({ doGenerate });
  const { output } = await generateText({ model, messages, output: Output.object({ schema: order }) });
  expect(output).toEqual({ quantity: 3 });
  expect(model.doGenerateCalls[0].responseFormat.schema).toMatchObject(asked);
});

test("OpenAI's SDK takes a contract", async () => {
  const message = { role: "assistant", content: text };
  const { requests, options } = await mockProvider({ choices: [{ message, finish_reason: "stop" }] });
  const request = { model: "any", messages, response_format: standardResponseFormat(order, "order") };
  const { choices } = await new OpenAI(options).chat.completions.parse(request);
  expect(choices[0].message.parsed).toEqual({ quantity: 3 });
  expect(requests[0].response_format.json_schema).toMatchObject({ strict: true, schema: asked });
});

test("Anthropic's SDK takes a contract", async () => {
  const { requests, options } = await mockProvider({ content: [{ type: "text", text }], stop_reason: "end_turn" });
  const request = {
    model: "any",
    max_tokens: 10,
    messages,
    output_config: { format: betaStandardSchemaOutputFormat(order) },
  };
  expect((await new Anthropic(options).beta.messages.parse(request)).parsed_output).toEqual({ quantity: 3 });
  expect(requests[0].output_config.format.schema).toMatchObject(asked);
});
