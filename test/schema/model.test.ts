import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import Type from "typebox";
import * as v from "valibot";
import { expect, test } from "vitest";
import { z as z3 } from "zod";
import { z } from "zod4";
import { checkInclusion } from "../../src/compat/inclusion.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { accepted } from "../support/schemas.js";

test.each([
  ["Zod 4", z.object({ id: z.string() })],
  ["ArkType", type({ id: "string" })],
  ["Valibot", toStandardJsonSchema(v.object({ id: v.string() }))],
  ["TypeBox", Type.Object({ id: Type.String() })],
])("a model of %s is read, as a schema and as a resource", (_, model) => {
  const values = [{ id: "a", other: 1 }, { id: 5 }, {}];
  expect(accepted(model, values, { dialect: "draft-04" })).toEqual([values[0]]);
  expect(accepted({ $ref: "urn:a" }, values, { resources: { "urn:a": model } })).toEqual([values[0]]);
});

test("two models are compared by what they take", () => {
  expect(checkInclusion(z.array(z.string()), z.array(z.number()))).toEqual({ verdict: "breaking", witness: ["a"] });
  expect(checkInclusion(z.strictObject({}), z.object({ n: z.int().default(1) })).verdict).toBe("compatible");
});

test("what z.toJSONSchema wrote is read as written", () => {
  expect(accepted(z.toJSONSchema(z.object({})), [{}, { a: 1 }])).toEqual([{}]);
});

test.each([
  [z3.object({ id: z3.string() }), /^schema: this zod model does not export .* Zod 4/],
  [v.object({ id: v.string() }), /toStandardJsonSchema/],
  [z.date(), /this zod model has no JSON Schema: Date/],
  [{ id: z.string() }, /^schema#\/id: .* z\.object\(shape\)/],
  [{ description: z3.string() }, /^schema#\/description: .* zod model/],
  [{ user: { id: type("string") } }, /^schema#\/user\/id: .* arktype model/],
  [{ then: z.string() }, /zod model/],
  [{ properties: { id: v.string() } }, /^schema#\/properties\/id: .* valibot model/],
  [{ properties: z.object({}) }, /^schema#\/properties: .* zod model/],
  [{ const: z.literal(1) }, /zod model/],
  [{ id: String }, /this is a function/],
  [{ id: /a/ }, /instance of RegExp/],
  [new Map([["type", "string"]]), /instance of Map/],
  [Promise.resolve({}), /instance of Promise/],
  [Object.create({ type: "string" }), /must be an object, true or false, but/],
  [Object.assign(Object.create(null), { [Symbol.toStringTag]: "Module", default: {} }), /its default export/],
])("what is no JSON never accepts anything (%#)", (schema, message) => {
  expect(() => compileSchema(schema)).toThrow(message);
});

test("an annotation may hold a date or nothing", () => {
  expect(accepted({ type: "string", default: new Date(0), examples: [undefined] }, ["a", 1])).toEqual(["a"]);
});
