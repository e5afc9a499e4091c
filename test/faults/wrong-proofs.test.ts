import Type from "typebox";
import { expect, test } from "vitest";
import { z } from "zod4";
import { checkInclusion, compare, proveUpgrade } from "../../src/compat/index.js";
import { compileSchema } from "../../src/schema/schema-set.js";

const within = (schema) => z.object({ items: z.array(z.object({ a: schema })) });
const below = (limit) => (value) => value < limit;

test.each([
  [z.coerce.number(), z.number()],
  [z.string().catch(""), z.string()],
  [z.string().regex(/^a$/i), z.string().regex(/^a$/)],
])("nothing is proved from an old model that takes more than its export shows: %#", (old, next) => {
  expect(checkInclusion(within(old), within(next)).verdict).toBe("unknown");
  expect(proveUpgrade(within(old), [], within(next)).verdict).toBe("unknown");
});

test("a refinement counts in a model among the resources", () => {
  const [old, next] = [{ type: "number" }, { $ref: "urn:n" }];
  const options = { resources: { "urn:n": z.number().refine(below(1)) } };
  expect(checkInclusion(old, next, options).verdict).toBe("unknown");
  expect(compare(old, next, options).backward.verdict).toBe("unknown");
  expect(proveUpgrade(old, [], next, options).verdict).toBe("unknown");
});

test("a TypeBox refinement is refused where it would be skipped", () => {
  const refined = Type.Refine(Type.Number(), below(1));
  expect(() => compileSchema(Type.Array(refined))).toThrow("only TypeBox can run");
  expect(() => checkInclusion({ items: { type: "number" } }, { items: refined })).toThrow("only TypeBox can run");
});

test.each(["if", "not"])("a unit that changes inside %s is a break", (keyword) => {
  const schema = (unit) => ({
    [keyword]: { properties: { a: { minimum: 3, "x-unit": unit } } },
    else: { required: ["b"] },
  });
  expect(compare(schema("s"), schema("ms")).changes.map(({ rule }) => rule)).toEqual(["meaning-changed"]);
  expect(compare(schema("s"), schema("s")).changes).toEqual([]);
});
