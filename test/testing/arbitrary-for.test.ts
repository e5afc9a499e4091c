import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { arbitraryFor } from "../../src/testing/index.js";
import { oracleFor } from "../support/hyperjump.js";
import { between, boolean, choice, closed, integer, list, map, number, open, text, word } from "./support/schemas.js";

const samplesOf = (schema: unknown, numRuns = 300) => fc.sample(arbitraryFor<never>(schema), { seed: 1, numRuns });
const distinct = (values: unknown[]) => new Set(values.map((value) => JSON.stringify(value))).size;

test("an enum is held to its format, also beside an empty pattern", () => {
  const schema = { enum: ["x", "2024-01-01"], pattern: "", format: "date" };
  expect(new Set(samplesOf(schema))).toEqual(new Set(["2024-01-01"]));
});

const INTERACTING = {
  "allOf with two steps": { type: "integer", allOf: [{ multipleOf: 6 }, { multipleOf: 35 }, { minimum: 1000 }] },
  "a decimal step": { type: "number", multipleOf: 0.25, minimum: 0, maximum: 100 },
  "a narrow interval": { type: "number", exclusiveMinimum: 0.0001, exclusiveMaximum: 0.0002 },
  "oneOf that overlaps": { type: "integer", oneOf: [{ multipleOf: 2 }, { multipleOf: 3 }] },
  "oneOf of required names": { ...open({ "a?": text, "b?": text }), oneOf: [{ required: ["a"] }, { required: ["b"] }] },
  not: { ...closed({ "a?": integer, "b?": integer }), not: { required: ["a", "b"] } },
  "a pattern with lengths": { type: "string", pattern: "^(?=.*\\d)[a-f\\d]+-x$", minLength: 9, maxLength: 11 },
  "a conditional": {
    ...closed({ kind: choice("card", "cash"), "number?": text }),
    if: { properties: { kind: { const: "card" } } },
    then: { required: ["number"], properties: { number: { pattern: "^\\d{16}$" } } },
    else: { not: { required: ["number"] } },
  },
  "thirty conditionals": {
    ...closed({ kind: between(0, 29), value: integer }),
    allOf: Array.from({ length: 30 }, (_, kind) => ({
      if: { properties: { kind: { const: kind } } },
      then: { properties: { value: between(kind * 100, kind * 100 + 9) } },
    })),
  },
  dependencies: { ...closed({ "a?": text, "b?": text, "c?": text }), dependentRequired: { a: ["b"], b: ["c"] } },
  "contains with counts": list(between(0, 9), { contains: { const: 7 }, minContains: 2, maxContains: 3 }),
  "a full unique list": list(between(1, 6), { uniqueItems: true, minItems: 6 }),
  "a tuple": { type: "array", prefixItems: [text, integer], items: false, minItems: 2 },
  "counted keys": { ...map(boolean), propertyNames: { pattern: "^[A-Z]{2}$" }, minProperties: 2, maxProperties: 3 },
  unevaluatedProperties: {
    allOf: [open({ a: text })],
    anyOf: [open({ b: text }), open({ c: integer })],
    unevaluatedProperties: false,
  },
  "recursion that must end": { anyOf: [closed({ left: { $ref: "#" }, right: { $ref: "#" } }), integer] },
  "names that objects inherit": JSON.parse(
    '{"type":"object","properties":{"__proto__":{"type":"integer"}},"required":["__proto__","constructor"]}',
  ),
};

describe.each(Object.entries(INTERACTING))("%s", (_, schema) => {
  test("samples are valid and varied, and shrink to valid values", async () => {
    const judge = await oracleFor(structuredClone(schema));
    const arbitrary = arbitraryFor(schema);
    const samples = fc.sample(arbitrary, { seed: 1, numRuns: 60 });
    const shrunk = samples.slice(0, 5).flatMap((value) => [...arbitrary.shrink(value, undefined).take(20)]);
    expect([...samples, ...shrunk.map(({ value }) => value)].filter((value) => !judge(value))).toEqual([]);
    expect(distinct(samples)).toBeGreaterThan(12);
  });
});

test("it reaches the edges", () => {
  const samples: Record<string, never>[] = samplesOf(
    open({ count: between(-3, 1000), name: text, tags: list(boolean), "note?": { type: ["string", "null"] } }),
    1000,
  );
  const seen = (name: string): unknown[] => samples.map((sample) => sample[name]);
  expect(seen("count")).toEqual(expect.arrayContaining([-3, -2, 0, 999, 1000]));
  expect(seen("note")).toEqual(expect.arrayContaining([null, undefined, ""]));
  expect(seen("tags")).toEqual(expect.arrayContaining([[], [false]]));
  expect((seen("tags") as unknown[][]).some((tags) => tags.length > 15)).toBe(true);
  expect((seen("name") as string[]).some((name) => name.length > 200)).toBe(true);
  expect((seen("name") as string[]).some((name) => /[\u{10000}-\u{10ffff}]/u.test(name))).toBe(true);
  expect(samples.some((sample) => "x-undeclared" in sample)).toBe(true);
});

test("multiples of a decimal are spelt exactly", () => {
  for (const price of samplesOf({ type: "number", multipleOf: 0.01 }))
    expect(String(price)).toMatch(/^-?\d+(\.\d\d?)?$/);
});

test("formats are asserted unless they are annotations", () => {
  const schema = { type: "string", format: "date" };
  for (const date of samplesOf(schema)) expect(new Date(date).toISOString().slice(0, 10)).toBe(date);
  expect(fc.sample(arbitraryFor(schema, { formats: "annotate" }), { seed: 1, numRuns: 200 })).toContain("");
});

test("it takes resources and a dialect", () => {
  const options = {
    resources: { "urn:n": { ...between(1, 3), exclusiveMinimum: true } },
    dialect: "draft-04",
  } as const;
  expect(new Set(fc.sample(arbitraryFor({ $ref: "urn:n" }, options), { seed: 1, numRuns: 50 }))).toEqual(
    new Set([2, 3]),
  );
});

test("fast-check shrinks a failure to the smallest valid artifact", () => {
  const order = closed({ id: word, "note?": text, lines: list(closed({ count: between(1, 5000), price: number })) });
  const property = fc.property(arbitraryFor<{ lines: { count: number }[] }>(order), ({ lines }) =>
    lines.every(({ count }) => count < 700),
  );
  expect(fc.check(property, { seed: 3 }).counterexample).toEqual([{ id: "a", lines: [{ count: 700, price: 0 }] }]);
});

test("a seed gives the same samples, whatever was drawn before and was done to it", () => {
  const schema = {
    ...INTERACTING["a conditional"],
    properties: { kind: choice("card", "cash"), number: text, tags: { const: [] } },
  };
  const used = arbitraryFor<{ tags?: unknown[] }>(schema);
  for (const sample of fc.sample(used, { seed: 9, numRuns: 50 })) sample.tags?.push("changed");
  expect(fc.sample(used, { seed: 1, numRuns: 50 })).toEqual(samplesOf(schema, 50));
});

test.each([
  false,
  { type: "string", minLength: 3, maxLength: 2 },
  closed({ next: { $ref: "#" } }),
  list(boolean, { uniqueItems: true, minItems: 3 }),
])("%j is unsatisfiable, and the error says so", (schema) => {
  expect(() => arbitraryFor(schema)).toThrow(/the schema is unsatisfiable/);
});

test("an optional part that nothing satisfies is left out", () => {
  const schema = closed({ "never?": { type: "integer", minimum: 2, maximum: 1 }, none: list(closed({ next: false })) });
  expect(new Set(samplesOf(schema, 50).map((value) => JSON.stringify(value)))).toEqual(new Set(['{"none":[]}']));
});

test("a value too large to build is left out, or named", () => {
  const huge = { type: "string", minLength: 1e9 };
  expect(samplesOf(closed({ "a?": huge, "b?": list(integer, { minItems: 1e9 }) }), 20)).toEqual(Array(20).fill({}));
  expect(() => arbitraryFor(huge)).toThrow(/no valid value was found/);
});
