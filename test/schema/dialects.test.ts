import { expect, test } from "vitest";
import { compileSchema } from "../../src/schema/schema-set.js";
import { accepted, DRAFT_04, DRAFT_07, expectInside } from "../support/schemas.js";

test.each([DRAFT_07, "https://json-schema.org/draft-07/schema#", "http://json-schema.org/draft-07/schema"])(
  "%s is draft 7",
  ($schema) => {
    expect(accepted({ $schema, items: [{ type: "string" }] }, [["a", 1], [1]])).toEqual([["a", 1]]);
  },
);

test("no $schema means 2020-12, or the dialect given", () => {
  const schema = { prefixItems: [false] };
  expect(accepted(schema, [[1]])).toEqual([]);
  expect(accepted(schema, [[1]], { dialect: "draft-07" })).toEqual([[1]]);
});

test("an unknown $schema suggests --dialect, which never overrides a known one", () => {
  const schema = { $schema: "http://example.com/self-describing#", minimum: 1, exclusiveMinimum: true };
  expect(() => compileSchema(schema)).toThrow(/unknown \$schema .* --dialect/);
  expect(accepted(schema, [1, 2], { dialect: "draft-04" })).toEqual([2]);
  expect(accepted({ $schema: DRAFT_07, const: 1 }, [1, 2], { dialect: "draft-04" })).toEqual([1]);
  expect(() => compileSchema({}, { dialect: "draft-5" })).toThrow(/Unknown dialect "draft-5"/);
});

test("two drafts that say the same are equivalent", () => {
  const old = {
    $schema: DRAFT_04,
    maximum: 3,
    exclusiveMaximum: true,
    items: [{}],
    additionalItems: false,
    dependencies: { a: ["b"] },
  };
  const modern = { exclusiveMaximum: 3, prefixItems: [true], items: false, dependentRequired: { a: ["b"] } };
  expectInside(old, modern);
  expectInside(modern, old);
});

test("keywords beside $ref count only from 2019-09 on", () => {
  const schema = { $ref: "#/definitions/n", maximum: 1, definitions: { n: { type: "number" } } };
  expect(accepted({ ...schema, $schema: DRAFT_07 }, [1, 2, "a"])).toEqual([1, 2]);
  expect(accepted(schema, [1, 2, "a"])).toEqual([1]);
});

test("a custom meta-schema chooses its vocabularies", () => {
  const meta = (vocabulary) => ({
    resources: {
      "https://example.com/meta": {
        $schema: "https://json-schema.org/draft/2020-12/schema",
        $vocabulary: { [vocabulary]: true },
      },
    },
  });
  const schema = { $schema: "https://example.com/meta", minimum: 5, items: false };
  expect(accepted(schema, [1, [1]], meta("https://json-schema.org/draft/2020-12/vocab/applicator"))).toEqual([1]);
  expect(() => compileSchema(schema, meta("https://example.com/vocab"))).toThrow(/unknown vocabulary/);
});

test("unknown keywords and formats are annotations, and any name can be a property", () => {
  const schema = JSON.parse('{"x-note":{"type":5},"format":"int32","properties":{"__proto__":{"type":"null"}}}');
  const values = JSON.parse('[{"__proto__":null},{"__proto__":1},"a"]');
  expect(accepted(schema, values)).toEqual([values[0], "a"]);
});

test("formats are asserted unless the options say otherwise", () => {
  const schema = { anyOf: [{ format: "uuid" }, { format: "date" }] };
  expect(accepted(schema, ["a"])).toEqual([]);
  expect(accepted(schema, ["a"], { formats: "annotate" })).toEqual(["a"]);
  expect(accepted(schema, ["a"], { formats: { annotate: ["date"] } })).toEqual(["a"]);
  expect(() => compileSchema(schema, { formats: "off" })).toThrow(/"formats" must be/);
});

test.each([
  [{ type: "strnig" }, /^schema#\/type: "type" must be one of .*, not "strnig"$/],
  [{ properties: { a: { required: true } } }, /^schema#\/properties\/a\/required: .* on the object that has them$/],
  [{ properties: { a: "string" } }, /^schema#\/properties\/a: a schema must be an object, true or false$/],
  [{ items: [{}] }, /use "prefixItems"/],
  [{ exclusiveMinimum: true }, /only draft-04/],
  [{ minLength: -1 }, /a whole number, 0 or more/],
  [{ multipleOf: 0 }, /above 0/],
  [{ anyOf: [] }, /at least one schema/],
  [{ enum: [Number.NaN] }, /enum\/0: .* a JSON value, but this is NaN/],
  [{ const: new Date(0) }, /a JSON value/],
  [{ patternProperties: { "(": {} } }, /^schema#\/patternProperties\/\(: .* not a usable pattern/],
])("%j is refused with its place and cause", (schema, message) => {
  expect(() => compileSchema(schema)).toThrow(message);
});

test("a schema object that contains itself is refused", () => {
  const schema = { properties: {} };
  schema.properties.next = schema;
  expect(() => compileSchema(schema)).toThrow(/nest more than 500 deep/);
});

test("a deep const is read as far as a file may nest, and the limit is named past that", () => {
  const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));
  expect(compileSchema({ const: nested(600) }).values).toHaveLength(1);
  expect(() => compileSchema({ const: nested(1001) })).toThrow(/nest more than 1000 deep in "const"/);
});

test("an integer format is a range, which the bounds beside it may narrow", () => {
  const values = [-1, 0, 1.5, 255, 256, 2 ** 31 - 1, 2 ** 31, "a"];
  expect(accepted({ format: "int32" }, values)).toEqual([-1, 0, 255, 256, 2 ** 31 - 1, "a"]);
  expect(accepted({ minimum: 1, format: "uint8", maximum: 999, type: "number" }, values)).toEqual([255]);
  expect(accepted({ format: "uint8" }, values, { formats: { annotate: ["uint8"] } })).toEqual(values);
  expect(compileSchema({ type: "string", format: "int64" }).maximum).toBeUndefined();
  expect(String(compileSchema({ format: "int64" }).maximum)).toBe("9223372036854775807");
});
