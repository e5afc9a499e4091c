import { expect, it } from "vitest";
import { toAnthropicStrict } from "../../../src/agent/index.js";

const string = { type: "string" };
const object = (properties, required = []) => ({ type: "object", properties, required });

it("closes objects, keeps optional properties, and moves bounds into descriptions", () => {
  const tags = { type: "array", items: { ...string, format: "uri" }, minItems: 1, maxItems: 3 };
  const { schema, unexpressed, read } = toAnthropicStrict(
    object({ size: { type: "integer", minimum: 1 }, tags }, ["size"]),
  );
  expect(schema).toEqual({
    type: "object",
    properties: {
      size: { type: "integer", description: "minimum: 1" },
      tags: { type: "array", items: tags.items, minItems: 1, description: "maxItems: 3" },
    },
    required: ["size"],
    additionalProperties: false,
  });
  expect(unexpressed.map(({ keyword, path }) => `${keyword} ${path}`)).toEqual(["minimum /size", "maxItems /tags"]);
  expect(read('{"size":1}')).toEqual({ ok: true, value: { size: 1 } });
  expect(read('{"size":0}')).toMatchObject({ ok: false, issues: [{ code: "minimum" }] });
  expect(read('{"size":1,"tags":null}')).toMatchObject({ ok: false, issues: [{ code: "type" }] });
});

it.each([
  ["^[a-z]{2,8}$", true],
  ["\\bword", false],
  ["^.{1,500}$", false],
  ["^(?!x)", false],
])("keeps the pattern %s: %s", (pattern, isKept) => {
  expect("pattern" in toAnthropicStrict(object({ a: { ...string, pattern } })).schema.properties.a).toBe(isKept);
});

it("shares a definition, and refuses recursion and what the API would refuse for its size", () => {
  const point = { $ref: "#/$defs/point" };
  const line = { ...object({ from: point, to: point }), $defs: { point: object({ x: string }) } };
  expect(Object.keys(toAnthropicStrict(line).schema.$defs)).toHaveLength(1);
  expect(() => toAnthropicStrict(object({ next: { $ref: "#" } }))).toThrow("recursive");
  expect(() => toAnthropicStrict({ ...line, $defs: { point: object({ near: point }) } })).toThrow("recursive");
  const many = (count, schema) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}`, schema]));
  expect(() => toAnthropicStrict(object(many(25, string)))).toThrow("25 optional properties");
  expect(() => toAnthropicStrict(object(many(17, { type: ["string", "null"] })))).toThrow("17 properties with unions");
});
