import fc from "fast-check";
import { expect, test } from "vitest";
import { compareNumbers, Decimal, isMultipleOf } from "../../src/json/decimal.js";
import { jsonEqual, jsonKey } from "../../src/json/equal.js";

const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });

test.each([
  [19.99, 0.01, true],
  [0.3, 0.1, true],
  [0.75, 0.5, false],
  [1e308, 0.123456789, false],
  [1e21, 1000, true],
  [-4.5, 1.5, true],
])("%d is a multiple of %d: %s", (value, step, expected) => {
  expect(isMultipleOf(value, step)).toBe(expected);
});

test("a number that no double spells keeps its digits", () => {
  const limit = Decimal.parse("9223372036854775807").simplify();
  expect(String(limit)).toBe("9223372036854775807");
  expect(compareNumbers(limit, Decimal.parse("9223372036854775806"))).toBe(1);
  expect(compareNumbers(limit, 2 ** 63)).toBe(-1);
  expect(Decimal.parse("1e400").simplify()).toBeInstanceOf(Decimal);
  expect(Decimal.parse("1.50e1").simplify()).toBe(15);
});

test("decimals spell and order doubles as JavaScript does", () => {
  const property = fc.property(doubles, doubles, (a, b) => {
    expect(Decimal.parse(Decimal.from(a).toString()).simplify()).toBe(a + 0);
    expect(compareNumbers(Decimal.from(a), b)).toBe(a < b ? -1 : a > b ? 1 : 0);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("values have one key exactly when they are equal", () => {
  const values = [
    0,
    -0,
    1,
    "1",
    [1],
    { 0: 1 },
    {},
    [],
    null,
    "null",
    { a: 1, b: 2 },
    { b: 2, a: 1 },
    Decimal.parse("1e400"),
  ];
  const equalPairs = values.flatMap((a) => values.filter((b) => jsonEqual(a, b)).map((b) => [a, b]));
  expect(equalPairs).toHaveLength(values.length + 4);
  for (const a of values) for (const b of values) expect(jsonKey(a) === jsonKey(b)).toBe(jsonEqual(a, b));
});
