// Compiled, never run. The compiler fails on an expected error that does not occur.
import type Anthropic from "@anthropic-ai/sdk";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { Output } from "ai";
import { type } from "arktype";
import type OpenAI from "openai";
import { standardResponseFormat } from "openai/helpers/standard-schema";
import { createRegistry, defineContract, type Registry } from "schemaferry";
import * as v from "valibot";
import { expectTypeOf } from "vitest";
import { z } from "zod4";
import { toAnthropicStrict, toOpenAiStrict } from "../../../src/agent/providers/index.js";

const V1 = z.object({ qty: z.number().default(1) });
const V2 = z.object({
  quantity: z.number(),
  at: z.string().transform((text) => new Date(text)),
  note: z.string().default(""),
});
type Order = { quantity: number; at: Date; note: string };

const order = defineContract({
  type: "order",
  normalized: V2,
  versions: {
    1: {
      schema: V1,
      upgrade(payload) {
        expectTypeOf(payload).toEqualTypeOf<{ qty: number }>();
        return { quantity: payload.qty, at: "2020-01-01" };
      },
      downgrade(value) {
        expectTypeOf(value).toEqualTypeOf<Order>();
        return {};
      },
    },
    2: { schema: V2 },
  },
});
const read = order.normalize("");
if (read.ok) {
  expectTypeOf(read.value).toEqualTypeOf<Order>();
  expectTypeOf(read.readAs).toEqualTypeOf<"1" | "2">();
  const emitted = order.emit("1", read.value);
  if (emitted.ok) expectTypeOf(emitted.payload).toEqualTypeOf<z.input<typeof V1>>();
  // @ts-expect-error: no such version.
  order.emit("3", read.value);
}

const base = { type: "order", normalized: V2 } as const;
// @ts-expect-error: `at` is forgotten.
defineContract({ ...base, versions: { 1: { schema: V1, upgrade: ({ qty }) => ({ quantity: qty }) } } });
defineContract({
  ...base,
  versions: { 0: { schema: z.number(), to: "1", upgrade: (qty) => ({ qty }) }, 1: { schema: V1 } },
});
defineContract({
  ...base,
  // @ts-expect-error: a step is held to the version that it names.
  versions: { 0: { schema: z.string(), to: "1", upgrade: (qty) => ({ qty }) }, 1: { schema: V1 } },
});

const Seat = type({ row: "number" });
const seat = defineContract({
  type: "seat",
  normalized: Seat,
  versions: {
    "1.0": { schema: { type: "string" }, upgrade: (payload) => ({ row: payload.length }) },
    "2.0": { schema: toStandardJsonSchema(v.object({ line: v.number() })), upgrade: ({ line }) => ({ row: line }) },
    "3.0": { schema: Seat },
  },
});
const registry = createRegistry([order, seat]);
const either = registry.normalize("");
if (either.ok && either.type === "seat") expectTypeOf(either.value).toEqualTypeOf<{ row: number }>();
if (either.ok && either.type === "order") registry.emit("order", "1", either.value);
// @ts-expect-error: the value is of another type.
registry.emit("order", "1", { row: 1 });
export const wide: Registry = registry;

Output.object({ schema: order });
standardResponseFormat(order, "order");
const name = "order";
export const openAi: OpenAI.ChatCompletionCreateParams = {
  model: "any",
  messages: [],
  response_format: { type: "json_schema", json_schema: { name, strict: true, schema: toOpenAiStrict(V2).schema } },
  tools: [{ type: "function", function: { name, strict: true, parameters: toOpenAiStrict(V2).schema } }],
};
export const anthropic: Anthropic.MessageCreateParams = {
  model: "any",
  max_tokens: 1,
  messages: [],
  output_config: { format: { type: "json_schema", schema: toAnthropicStrict(V2).schema } },
  tools: [{ name, strict: true, input_schema: toAnthropicStrict(V2).schema }],
};

const inline = createRegistry([
  seat,
  defineContract({ type: "note", normalized: V1, versions: { 1: { schema: V1 } } }),
]).normalize("");
if (inline.ok && inline.type === "seat") expectTypeOf(inline.value).toEqualTypeOf<{ row: number }>();
