import { beforeEach, describe, expect, test } from "vitest";
import { Decimal } from "../../src/json/decimal.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { Validator } from "../../src/validate/validator.js";
import { DRAFT_07, times } from "../support/schemas.js";

let hotAfter = 0;
const validatorOf = (schema) => new Validator(compileSchema(schema), hotAfter);
const issuesOf = (schema, value) =>
  validatorOf(schema)
    .issues(value)
    .map(({ code, path }) => `${code} ${path}`.trim());
const nest = (depth, wrap, core) => times(depth, () => wrap).reduce((inner, each) => each(inner), core);

describe.each([
  ["evaluated", Infinity],
  ["generated", 0],
])("%s", (_form, after) => {
  beforeEach(() => {
    hotAfter = after;
  });

  test.each([[Object.create({})], [Object.create({ a: 1 })], [new Date()], [Number.NaN], [Infinity], [[undefined]]])(
    "%o is no JSON, wherever the schema leads",
    (part) => {
      const parts = [true, { properties: { a: true } }, { items: true }, { type: ["number", "object", "array"] }];
      for (const a of [...parts, { type: "number" }, { anyOf: parts }, { allOf: parts }]) {
        expect(issuesOf({ properties: { a } }, { a: part })).toEqual([expect.stringMatching(/^not_json \/a/)]);
      }
    },
  );

  describe("what Ajv gets wrong by itself", () => {
    test.each([
      [{ multipleOf: 0.01 }, 19.99, 19.991],
      [{ multipleOf: 0.05 }, 1e21, 0.07],
      [{ items: { contains: { const: 1 } } }, [[1]], [[1], []]],
      [{ prefixItems: [true], contains: true }, [1], []],
      [{ prefixItems: [true, true], items: { type: "string" }, uniqueItems: true }, [1, 2], [1, 1]],
      [
        { uniqueItems: true },
        [{ a: 1 }, { a: "1" }, [1], 1],
        [
          { a: [0], b: 1 },
          { b: 1, a: [-0], c: undefined },
        ],
      ],
      [{ required: ["constructor"] }, { constructor: 1 }, {}],
      [JSON.parse('{"properties":{"__proto__":{"type":"null"}}}'), {}, JSON.parse('{"__proto__":1}')],
      [{ const: { a: 1 } }, Object.assign(Object.create(null), { a: 1 }), { a: 2 }],
      [{ $schema: DRAFT_07, $ref: "#/definitions/a", type: "null", definitions: { a: { minimum: 1 } } }, 1, 0],
      [{ $schema: DRAFT_07.replace("http:", "https:"), prefixItems: [false], maxItems: 1 }, [1], [1, 2]],
      [{ $schema: "http://json-schema.org/draft-04/schema#", const: 1, maximum: 2, exclusiveMaximum: true }, 0, 2],
      [{ additionalItems: false, prefixItems: [true], dependentRequired: { a: ["b"] } }, [1, 2], { a: 1 }],
      [
        {
          oneOf: [{ properties: { a: true }, required: ["a"] }, { required: ["b"] }],
          patternProperties: { "^b": true },
        },
        { b: 1 },
        {},
      ],
      [{ properties: { a: { enum: [] } } }, {}, { a: null }],
      [{ contains: { const: 1 }, unevaluatedItems: { type: "string" } }, [1, "a"], [1, 2]],
      [{ if: { properties: { a: { const: 1 } } }, unevaluatedProperties: false }, { a: 1 }, { a: 2 }],
      [{ $defs: { item: { $dynamicAnchor: "item", type: "null" } }, items: { $dynamicRef: "#item" } }, [null], [[]]],
      [{ format: "iri" }, "https://example.com/é", "é"],
      [{ type: "string", nullable: true, $async: true }, "", null],
      [{ pattern: "^a\\-\\_$" }, "a-_", "a"],
      [{ pattern: "^(a+)+$" }, "aaa", `${"a".repeat(10_000)}!`],
      [{ format: "date-time" }, "2024-01-01T00:00:00Z", "2024-01-01 00:00:00Z"],
      [{ minLength: 2, maxLength: 2 }, "😀😀", "😀"],
      [{ properties: { '"+\u2028`x': { const: '");throw 1;//' } } }, {}, { '"+\u2028`x': "" }],
    ])("%j", (schema, valid, invalid) => {
      const validator = validatorOf(schema);
      expect([validator.test(valid), validator.test(invalid)]).toEqual([true, false]);
    });
  });

  test("a union takes each value to its branch, by type or by tag", () => {
    const tagged = (kind, size) => ({ type: "object", properties: { kind: { enum: kind }, size: { const: size } } });
    const validator = validatorOf({
      oneOf: [tagged(["a", 1], 1), tagged(["b", 1, null], 2), { type: "integer" }, { enum: ["x", true] }],
    });
    const valid = [{ kind: "a" }, { kind: 1, size: 2 }, { kind: null }, { size: 1 }, 1, "x", true];
    const invalid = [{ kind: "a", size: 2 }, { kind: 1 }, { kind: "1" }, {}, 1.5, "y", false, null, []];
    expect([...valid, ...invalid].filter((value) => validator.test(value))).toEqual(valid);
    expect([...valid, ...invalid].filter((value) => validator.accepts(value))).toEqual(valid);
  });

  test("bounds that no double spells are exact", () => {
    const fits = (keyword, bound, value) => validatorOf({ [keyword]: Decimal.parse(bound) }).test(value);
    expect(fits("maximum", "9223372036854775807", 2 ** 63)).toBe(false);
    expect(fits("exclusiveMinimum", "0.09999999999999999999", 0.1)).toBe(true);
    expect([fits("minimum", "1e400", 1e308), fits("maximum", "1e400", Number.MAX_VALUE)]).toEqual([false, true]);
    expect(fits("minimum", "1e-400", 0)).toBe(false);
  });

  test("a pattern that cannot be decided refuses the value, even under not", () => {
    expect(issuesOf({ not: { pattern: "^(a+)+\\1b\\1$" } }, `${"a".repeat(60)}b${"a".repeat(59)}`)).toEqual([
      "pattern",
    ]);
  });

  describe("size", () => {
    test("wide schemas", () => {
      const names = times(3000, (index) => `p${index}`);
      const properties = Object.fromEntries(names.map((name) => [name, { type: "null" }]));
      expect(issuesOf({ properties, required: ["p9"], additionalProperties: false }, { p7: 1, q: 1 })).toEqual([
        "required /p9",
        "type /p7",
        "additionalProperties /q",
      ]);
      expect(issuesOf({ allOf: times(1500, (minimum) => ({ minimum })) }, 1498)).toEqual(["minimum"]);
      const oneOf = names.map((name) => ({
        properties: { kind: { const: name }, size: { type: "null" } },
        required: ["kind"],
      }));
      expect(issuesOf({ oneOf }, { kind: "p2999", size: 1 })).toEqual(["type /size"]);
    });

    test("compiling a wide recursive schema ends", () => {
      const required = times(50, (index) => `p${index}`);
      const validator = validatorOf({ required, properties: { a: { $ref: "#" } }, patternProperties: { "^a": {} } });
      validator.compile();
      expect([validator.test(1), validator.test({})]).toEqual([true, false]);
    });

    test("a value that changes between validations", () => {
      const validator = validatorOf({ uniqueItems: true });
      const items = [
        ["a".repeat(300), 1],
        ["a".repeat(300), 2],
      ];
      expect(validator.test(items)).toBe(true);
      items[1][1] = 1;
      expect(validator.test(items)).toBe(false);
    });

    test("a deep schema", () => {
      const schema = nest(450, (items) => ({ type: "array", items }), { type: "null" });
      const validator = validatorOf(schema);
      const limits = { maxBytes: 1e6, maxDepth: 500 };
      expect(
        [null, 1].map((core) =>
          validator.test(
            nest(450, (item) => [item], core),
            limits,
          ),
        ),
      ).toEqual([true, false]);
    });

    test("many unique objects", () => {
      const items = times(50_000, (id) => ({ id }));
      expect([items, [...items, { id: 7 }]].map((value) => issuesOf({ uniqueItems: true }, value))).toEqual([
        [],
        ["uniqueItems"],
      ]);
    });

    // These never end where the work doubles with each level.
    const branch = (name) => ({ properties: { next: { $ref: "#" }, [name]: { type: "null" } }, required: [name] });
    test.each([
      [{ oneOf: [branch("a"), branch("b")] }],
      [{ anyOf: [branch("a"), branch("b")], unevaluatedProperties: false }],
      [{ if: branch("a"), then: branch("a"), else: branch("b") }],
    ])("recursive choices: %j", (schema) => {
      const chain = (core) => nest(120, (next) => ({ next, b: null }), core);
      expect(issuesOf(schema, chain({ b: null }))).toEqual([]);
      expect(issuesOf(schema, chain({ b: 1 }))).toEqual([`type ${"/next".repeat(120)}/b`]);
    });

    test("definitions that each apply the next twice", () => {
      const twice = (index) => ({ allOf: [{ $ref: `#/$defs/${index + 1}` }, { $ref: `#/$defs/${index + 1}` }] });
      const schema = { $ref: "#/$defs/0", $defs: { ...times(60, twice), 60: { minimum: 1 } } };
      expect([issuesOf(schema, 1), issuesOf(schema, 0)]).toEqual([[], ["minimum"]]);
    });
  });

  describe("a failed union reports the branch that was meant", () => {
    const cat = { type: "object", properties: { kind: { const: "cat" }, lives: { maximum: 9 } }, required: ["kind"] };
    const dog = { type: "object", properties: { kind: { const: "dog" }, breed: true }, required: ["kind", "breed"] };
    const point = { properties: { x: { type: "number" }, y: { type: "number" } }, required: ["x", "y"] };
    test.each([
      [[dog, cat], { kind: "cat", lives: 10 }, "maximum /lives"],
      [[dog, cat], { kind: "cow" }, "enum /kind"],
      [[dog, cat], {}, "required /kind"],
      [[dog, cat], 1, "type"],
      [[{ type: "null" }, cat], { kind: "cat", lives: 10 }, "maximum /lives"],
      [[{ required: ["city"] }, point], { x: 1, y: "2" }, "type /y"],
      [[{ const: 1 }, { const: 2 }], 3, "enum"],
      [[{ minimum: 1 }, { minimum: 2 }], 3, "oneOf"],
    ])("%j for %j", (oneOf, value, issue) => {
      expect(issuesOf({ oneOf }, value)).toEqual([issue]);
    });

    test("and no property of it as unevaluated", () => {
      const schema = { oneOf: [dog, cat], unevaluatedProperties: false };
      expect(issuesOf(schema, { kind: "cat", lives: 10 })).toEqual(["maximum /lives"]);
      expect(issuesOf(schema, { kind: "dog", breed: 1, lives: 1 })).toEqual(["unevaluatedProperties /lives"]);
    });
  });

  test("what is not JSON fails, whatever the schema", () => {
    const schemas = [
      true,
      { oneOf: [{ required: ["a"] }, { type: "string" }, { type: "number" }] },
      { not: false },
      { properties: {} },
    ];
    for (const schema of schemas) {
      for (const value of [undefined, Number.NaN, 1n, new Date(), { a: Symbol() }]) {
        expect(validatorOf(schema).issues(value)).toMatchObject([{ code: "not_json" }]);
      }
    }
  });

  test("all the texts of a value share one budget for back-references", () => {
    expect(issuesOf({ items: { pattern: "^(?:(a+)+\\1b|a+!)$" } }, [`${"a".repeat(12)}!`])).toEqual([]);
    expect(
      issuesOf(
        { items: { pattern: "^(?:(a+)+\\1b|a+!)$" } },
        times(5000, () => `${"a".repeat(12)}!`),
      ),
    ).toEqual(["pattern"]);
    expect(
      issuesOf(
        { items: { pattern: "^(.).*\\1$" } },
        times(5000, () => "'a quoted text'"),
      ),
    ).toEqual([]);
  });
});
