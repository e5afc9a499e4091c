import { expect, test } from "vitest";
import { derive, FIELDS } from "../../src/schema/node.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { Shapes } from "../../src/schema/shapes.js";
import { times } from "../support/schemas.js";

function haveOneShape(...schemas) {
  const nodes = schemas.map((schema) => compileSchema(schema));
  const shapes = new Shapes(nodes);
  return new Set(nodes.map((node) => shapes.of(node))).size === 1;
}

/** Definitions that lead round in a ring, each with its own maximum. */
function ring(maximums) {
  const link = (maximum, i) => ({ maximum, items: { $ref: `#/$defs/${(i + 1) % maximums.length}` } });
  return { $ref: "#/$defs/0", $defs: { ...maximums.map(link) } };
}

test("annotations, order and references do not count", () => {
  const inline = { title: "A", required: ["a", "b"], properties: { a: { enum: [1, 2] }, b: { anyOf: [true, false] } } };
  const extracted = {
    properties: { b: { anyOf: [false, {}] }, a: { allOf: [{ $ref: "#/$defs/a" }] } },
    required: ["b", "a"],
    $defs: { a: { enum: [2, 1] } },
  };
  expect(haveOneShape(inline, extracted)).toBe(true);
});

test("nor does the order of very many properties", () => {
  const entries = times(300, (i) => [`p${i}`, { maximum: i }]);
  const [forwards, backwards] = [entries, entries.toReversed()].map((each) => ({
    properties: Object.fromEntries(each),
  }));
  expect(haveOneShape(forwards, backwards)).toBe(true);
  expect(haveOneShape(forwards, { properties: { ...backwards.properties, p0: { maximum: 1 } } })).toBe(false);
});

test.each([
  [{ enum: [1] }, { enum: ["1"] }],
  [{ oneOf: [{}, {}] }, { oneOf: [{}] }],
  [{ prefixItems: [true, false] }, { prefixItems: [false, true] }],
  [{ properties: { a: false } }, { patternProperties: { a: false } }],
  [{ minimum: 1 }, { exclusiveMinimum: 1 }],
  [{ dependentRequired: { a: ["b"] } }, { dependentRequired: { b: ["a"] } }],
])("%j and %j differ", (a, b) => {
  expect(haveOneShape(a, b)).toBe(false);
});

test("a cycle equals its unrolling, and not one that differs far along it", () => {
  expect(haveOneShape(ring([1, 2]), ring([1, 2, 1, 2]))).toBe(true);
  expect(haveOneShape(ring([1]), ring(times(5000, () => 1)))).toBe(true);
  expect(haveOneShape(ring([1]), ring(times(5000, (i) => (i === 4999 ? 2 : 1))))).toBe(false);
});

test("every field that asserts something tells two shapes apart", () => {
  const base = compileSchema({});
  const child = compileSchema({ type: "null" });
  const contents = {
    scalar: 1,
    "least count": 1,
    values: [1],
    names: ["a"],
    "names by name": new Map([["a", ["b"]]]),
    schema: child,
    branches: [child, base],
    positions: [child],
    "schemas by name": new Map([["a", child]]),
  };
  const fields = Object.entries(FIELDS).filter(([field, kind]) => kind !== "note" && field !== "types");
  const nodes = [base, ...fields.map(([field, kind]) => derive(base, { [field]: contents[kind] }))];
  const shapes = new Shapes(nodes);
  expect(new Set(nodes.map((node) => shapes.of(node))).size).toBe(nodes.length);
});
