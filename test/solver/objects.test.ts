import { expect, test } from "vitest";
import { expectEmpty, expectInside, witnessOf } from "../support/schemas.js";

const object = (keywords) => ({ type: "object", ...keywords });

test("patterns for names are compared as languages", () => {
  const map = (pattern) => object({ patternProperties: { [pattern]: { type: "null" } }, additionalProperties: false });
  expectInside(map("^[a-z]+$"), map("^\\w+$"));
  expect(Object.keys(witnessOf(map("^[a-z0-9]$"), map("^[a-z]$")))).toEqual([expect.stringMatching(/^\d$/)]);
});

test("names run out", () => {
  expectInside(object({ propertyNames: { pattern: "^[ab]$" } }), { maxProperties: 2 });
  expectInside(object({ propertyNames: { enum: ["a", "b"] }, minProperties: 2 }), { required: ["a", "b"] });
  expectEmpty(object({ required: ["ab"], propertyNames: { maxLength: 1 } }));
});

test("a demand leaves a name to one that has no other", () => {
  const some = (pattern, type) => ({ not: { patternProperties: { [pattern]: { not: { type } } } } });
  expect(witnessOf(object({ allOf: [some("^[ab]$", "null"), some("^a$", "boolean")] }))).toEqual({ a: true, b: null });
  expectEmpty(object({ maxProperties: 1, allOf: [some("^[ab]$", "null"), some("^a$", "boolean")] }));
});

test("listed objects are compared with described ones", () => {
  const flags = object({ properties: { on: { type: "boolean" } }, additionalProperties: false });
  expectInside(flags, { enum: [{}, { on: true }, { on: false }] });
  expect(witnessOf(flags, { enum: [{}, { on: true }] })).toEqual({ on: false });
});

test("names that objects inherit in JavaScript are ordinary", () => {
  expect(witnessOf(object({}), { required: ["constructor"] })).toEqual({});
  expect(JSON.stringify(witnessOf(object({ required: ["__proto__"] })))).toBe('{"__proto__":"a"}');
});
