import { expect, test } from "vitest";
import { z } from "zod4";
import { defineTask, readMcpResult, toAnthropicStrict, toOpenAiStrict } from "../../../src/agent/index.js";
import { contractWith } from "../payout-contract.js";

const Reply = z.object({
  name: z
    .string()
    .trim()
    .refine((name) => name !== ""),
});

test.each([toOpenAiStrict, toAnthropicStrict])("a reply is judged and parsed by the model itself: %#", (toStrict) => {
  expect(toStrict(Reply).read('{"name":" a "}')).toEqual({ ok: true, value: { name: "a" } });
  expect(toStrict(Reply).read('{"name":" "}')).toMatchObject({ ok: false, issues: [{ path: "/name" }] });
});

test("an MCP result is judged by the task's model", () => {
  const task = defineTask({ ...contractWith(), outputSchema: Reply });
  expect(readMcpResult(task, { structuredContent: { name: " " } })).toMatchObject({ code: "invalid_result" });
});
