import { expect, test } from "vitest";
import { checkInclusion } from "../../src/compat/inclusion.js";
import { Decimal } from "../../src/json/decimal.js";
import { expectEmpty, expectInside, witnessOf } from "../support/schemas.js";

const number = (keywords) => ({ type: "number", ...keywords });

test("steps are exact decimals", () => {
  expectInside(number({ multipleOf: 0.3 }), { multipleOf: 0.1 });
  expectInside(number({ allOf: [{ multipleOf: 0.4 }, { multipleOf: 2.5 }] }), { multipleOf: 10 });
  expect(witnessOf(number({ multipleOf: 0.75 }), { multipleOf: 0.5 })).toBe(0.75);
});

test("bounds on integers close up, and on numbers do not", () => {
  expectInside({ type: "integer", exclusiveMinimum: 0.5, exclusiveMaximum: 3 }, { enum: [1, 2] });
  expect(witnessOf(number({ exclusiveMinimum: 0, maximum: 1 }), { minimum: 1 })).toBe(0.5);
  expectEmpty(number({ minimum: 2, maximum: 2, not: { type: "integer" } }));
});

test("the witness is the plainest number next to the bound", () => {
  expect(witnessOf({ type: "integer" }, { maximum: 100 })).toBe(101);
  expect(witnessOf({ type: "integer" }, { minimum: -100 })).toBe(-101);
  expect(witnessOf(number({ minimum: 0.121, maximum: 0.129 }))).toBe(0.125);
  expect(witnessOf({ type: "integer" }, { maximum: 1e300 })).toBeGreaterThan(1e300);
});

test("a bound beyond doubles is compared exactly, and a witness is always a double", () => {
  const upTo = (digits) => ({ type: "integer", maximum: Decimal.parse(digits) });
  expectInside(upTo("9223372036854775806"), upTo("9223372036854775807"));
  expect(checkInclusion(upTo("9223372036854775807"), upTo("9223372036854775806"))).toMatchObject({
    verdict: "unknown",
    reason: expect.stringMatching(/"maximum" at .* a double cannot hold/),
  });
  expect(witnessOf({ type: "integer" }, upTo("9223372036854775807"))).toBe(1e19);
});
