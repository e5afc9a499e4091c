import { expect, test } from "vitest";
import { compare } from "../../../src/compat/index.js";
import { findings, integer, open, string } from "../support.js";

const FORMS = {
  mcp: (name, inputSchema, more?) => ({ name, inputSchema, ...more }),
  anthropic: (name, input_schema, more?) => ({ name, input_schema, ...more }),
  responses: (name, parameters, more?) => ({ type: "function", name, parameters, ...more }),
  chat: (name, parameters, more?) => ({ type: "function", function: { name, parameters, ...more } }),
};
const input = open({ q: string });
const list = (more = {}, result = {}) => ({ tools: [{ name: "find", inputSchema: input, ...more }], ...result });

test.each(Object.entries(FORMS))("%s tools pair by name, with those of any form", (_name, tool) => {
  const old = [tool("find", input), tool("ping", open({}))];
  expect(findings(old, [tool("find", open({ q: string }, ["q"]))])).toEqual([
    "breaking backward required-added /q",
    "breaking both tool-removed",
  ]);
  expect(findings(old, { model: "m", tools: [FORMS.mcp("ping", open({})), FORMS.mcp("find", input)] })).toEqual([]);
});

test.each(Object.entries(FORMS))("the changed description of a %s tool is shown", (_name, tool) => {
  const described = (word) => [tool("find", input, { description: `One two three four five ${word} orders.` })];
  expect(compare(described("open"), described("all"))).toMatchObject({
    bump: "patch",
    changes: [
      {
        severity: "warning",
        message:
          'The description of "find" was "… two three four five open orders." and is now "… two three four five all orders.".',
      },
    ],
  });
});

test("a function without parameters takes an object", () => {
  expect(findings([FORMS.chat("a", undefined)], [FORMS.chat("a", open({ q: string }, ["q"]))])).toContain(
    "breaking backward required-added /q",
  );
});

test("what is not read beside the tools is undecided once it changes", () => {
  const request = (size, schema) => ({
    tools: [FORMS.responses("a", input), { type: "web_search", search_context_size: size }],
    text: { format: { type: "json_schema", schema } },
  });
  expect(findings(request("low", input), request("low", input))).toEqual([]);
  expect(findings(request("low", input), request("high", open({ q: integer })))).toEqual(
    Array(2).fill("unknown both undecided"),
  );
  expect(findings(list({ returns: input }), list({ returns: open({ q: integer }) }))).toEqual([
    "unknown both undecided",
  ]);
});

test.each([list({}, { nextCursor: "2" }), { result: { tools: [], nextCursor: "" } }])(
  "one page of a list is refused",
  (page) => {
    expect(() => compare(list(), page)).toThrow("nextCursor: this is one page of a longer list");
  },
);

const header = (name, schema = string) => ({ ...schema, "x-mcp-header": name });
const taking = (properties) => ({ inputSchema: open(properties) });
const support = (taskSupport) => ({ execution: { taskSupport } });
const unusable = (old, next) => compare(old, next).changes.filter(({ rule }) => rule === "tool-unusable");

test.each([
  [{}, { inputSchema: { anyOf: [input] } }, 'inputSchema lacks "type": "object"'],
  [{ outputSchema: input }, { outputSchema: { anyOf: [input] } }, 'outputSchema lacks "type": "object"'],
  [{}, support("required"), "must now be called as a task"],
  [support("optional"), {}, "can no longer be called as a task"],
  [{}, taking({ q: header("My Region") }), "is no header name"],
  [{}, taking({ q: header("") }), "is no header name"],
  [{}, taking({ q: header("A"), r: header("a") }), "is used twice"],
  [{}, taking({ q: header("A", { type: "number" }) }), "is not on a string"],
  [{}, taking({ q: { type: "array", items: header("A") } }), "is not on a property"],
  [{}, taking({ q: { anyOf: [open({ r: header("A") })] } }), "is not on a property"],
])("clients refuse a tool that goes from %j to %j", (old, next, reason) => {
  expect(unusable(list(old), list(next))).toMatchObject([
    { severity: "breaking", message: expect.stringContaining(reason) },
  ]);
  expect(unusable(list(next), list({ ...next, title: "Find" }))).toEqual([]);
});

test.each([
  list(support("optional")),
  list(taking({ q: header("Region"), r: open({ s: header("Zone", integer) }), "x-mcp-header": string })),
  list({ outputSchema: { type: "array" } }, { resultType: "complete" }),
])("clients take %j", (next) => expect(unusable(list(), next)).toEqual([]));

test("a new tool with no root type spoils the whole list", () => {
  expect(unusable(list(), { tools: [...list().tools, FORMS.mcp("new", {})] })).toHaveLength(1);
});

test("tools are 2020-12 whatever the dialect option says, unless they name a draft", () => {
  const tool = (more, $schema?) => list({ inputSchema: { $schema, ...input, ...more } });
  const needsR = { dependentRequired: { q: ["r"] } };
  expect(compare(tool({}), tool(needsR), { dialect: "draft-07" }).backward.verdict).toBe("breaking");
  const draft7 = "http://json-schema.org/draft-07/schema#";
  expect(compare(tool({}, draft7), tool(needsR, draft7)).backward.verdict).toBe("compatible");
});

test("a removal says that the tool was deprecated", () => {
  const old = list({ _meta: { deprecated: true, "x-sunset": "2026-01-01" } });
  expect(compare(old, { tools: [] }).changes).toMatchObject([
    { rule: "tool-removed", deprecated: { sunset: "2026-01-01" } },
  ]);
});
