import { describe, expect, test } from "vitest";
import { z } from "zod";
import { compareDocuments } from "../../../src/compat/documents.js";
import { blockingChanges, checkInclusion, compare, SchemaError } from "../../../src/compat/index.js";
import { classifyInput } from "../../../src/compat/recognize.js";
import { findings, integer, line, open, side, string } from "../support.js";

const WIDE = open({ s: { enum: ["new", "paid"] } });
const NARROW = open({ s: { enum: ["new"] } });
const DRAFT = "http://json-schema.org/draft-07/schema#";
const crd = (schema) => ({
  kind: "CustomResourceDefinition",
  spec: { versions: [{ schema: { openAPIV3Schema: schema } }] },
});

test.each([
  [true, "schema"],
  [{}, "schema"],
  [{ type: "strng" }, "schema"],
  [{ $anyOf: [] }, "schema"],
  [{ name: "o", required: ["a"] }, "schema"],
  [{ $schema: "http://iglucentral.com/schemas/x", self: {}, type: "object" }, "schema"],
  [{ version: 3, definitions: { A: {} } }, "schema"],
  [{ Order: WIDE, type: string }, "schema-map"],
  [{ name: "order", strict: true, schema: WIDE }, "output-format"],
  [{ jsonrpc: "2.0", id: 1, result: { tools: [] } }, "tools"],
  [{ tools: [], resultType: "complete", ttlMs: 0, cacheScope: "public" }, "tools"],
  [[{ name: "a", inputSchema: {} }], "tools"],
  [{ name: "a", parameters: WIDE }, "task"],
  [{ taskType: "a", inputSchema: {}, outputSchema: {} }, "task"],
  [crd({}), "unread"],
  [{ topics: [{ value: WIDE }] }, "unread"],
  [{ $schema: DRAFT, request: { body: WIDE } }, "unread"],
  [{ definitions: { A: string }, methods: [{ schema: string }] }, "unread"],
  [{ subject: "orders", schema: JSON.stringify(WIDE) }, "unread"],
  [{ type: "record", name: "Order", fields: [] }, "unread"],
  [{ type: "module" }, "data"],
  [{ name: "app", engines: { vscode: "1" }, contributes: { configuration: WIDE } }, "data"],
  [{ dependencies: { ajv: "^8" } }, "data"],
  [{ name: "app", lockfileVersion: 3, packages: { "": { dependencies: { type: "1" } } } }, "data"],
  [{ $schema: "https://json.schemastore.org/tsconfig", compilerOptions: { strict: true } }, "data"],
  [{ name: "ci", on: { workflow_call: { inputs: { dry: { type: "boolean", required: true } } } } }, "data"],
  [{ name: "ci", parameters: [{ name: "image", type: "string" }] }, "data"],
  [{ mappings: { properties: { title: { type: "keyword" } } } }, "data"],
  [{ type: "order", schemaVersion: "1.0.0", payload: {} }, "data"],
  [{ $schema: "./order.schema.json", title: "An order" }, "data"],
  [{ name: "agent", tools: [] }, "data"],
  [[1, 2], "data"],
  [null, "data"],
])("%j is %s", (value, kind) => expect(classifyInput(value).kind).toBe(kind));

test("one keyword makes a schema only of an input that was named", () => {
  const value = { pattern: "^a", errorMessage: "Start with a" };
  expect([classifyInput(value).kind, classifyInput(value, true).kind]).toEqual(["data", "schema"]);
});

describe.each([compare, checkInclusion])("$name", (check) => {
  test.each([
    [crd(WIDE), crd(NARROW), "a Kubernetes CRD"],
    [{ topics: [WIDE] }, { topics: [NARROW] }, "a wrapper of schemas"],
    [{ name: "app" }, { name: "app" }, 'give it a "$schema"'],
    [{ id: z.string() }, { id: z.number() }, "id"],
    [z.array(z.string()), z.array(z.number()), "does not export a JSON Schema"],
  ])("refuses %#", (old, next, said) => {
    expect(() => check(old, next)).toThrow(said);
    expect(() => check(old, next)).toThrow(SchemaError);
  });
});

test("checkInclusion takes no list of tools", () => {
  const list = { tools: [{ name: "a", inputSchema: WIDE }] };
  expect(() => checkInclusion(list, list)).toThrow("this is a list of tools, not one schema. Use compare");
});

test.each([
  (schema) => ({ name: "order", schema }),
  (schema) => ({ type: "json_schema", schema }),
  (schema) => ({ type: "json_schema", json_schema: { name: "order", strict: true, schema } }),
  (schema) => ({ Order: schema }),
  (schema) => ({ name: "order", parameters: schema }),
  (schema) => ({ taskType: "order", inputSchema: schema }),
  (schema) => ({ tools: [{ name: "order", inputSchema: schema }] }),
])("compare reads the schema in %s", (wrap) => {
  expect(findings(wrap(WIDE), wrap(NARROW))).toEqual(["breaking backward enum-narrowed /s"]);
});

test("in compare's result, backward protects the callers of a tool", () => {
  const tool = (outputSchema) => ({ name: "a", inputSchema: open({}), outputSchema });
  const widened = compare(tool(NARROW), tool(WIDE));
  expect(widened.backward.verdict).toBe("breaking");
  expect(blockingChanges(widened, "backward")).toMatchObject([{ rule: "enum-widened", subject: "output of a" }]);
  expect(blockingChanges(compare(tool(WIDE), tool(NARROW)), "backward")).toEqual([]);
  expect(compare([tool(WIDE)], []).backward.verdict).toBe("breaking");
});

describe("a fragment", () => {
  const at = (fragment, old, next) =>
    compareDocuments({ ...side(old), fragment }, { ...side(next), fragment }).flatMap(({ name, changes }) =>
      changes.map((change) => `${name} ${line(change)}`),
    );

  test("that names a map of schemas is compared entry by entry", () => {
    const file = (schemas) => ({ components: { schemas } });
    expect(at("/components/schemas", file({ items: WIDE, not: integer }), file({ items: NARROW }))).toEqual([
      "file.json#/components/schemas/items breaking backward enum-narrowed /s",
      "file.json#/components/schemas/not breaking both definition-removed",
    ]);
  });

  test("that names a list of tools is read as one", () => {
    const file = (parameters) => ({ agent: [{ name: "a", parameters }] });
    expect(at("/agent", file(WIDE), file(NARROW))).toEqual([
      "file.json#/agent: input of a breaking backward enum-narrowed /s",
    ]);
  });

  test("that names a wrapper is refused", () => {
    expect(() => at("/spec", crd(WIDE), crd(NARROW))).toThrow("as in #/spec/versions/0/schema/openAPIV3Schema");
  });
});

test("checkInclusion proves nothing past a constraint that it cannot read", () => {
  const refined = { ...string, "x-refinements": ["refinement a"] };
  expect([checkInclusion(string, refined).verdict, checkInclusion(refined, string).verdict]).toEqual([
    "unknown",
    "compatible",
  ]);
});
