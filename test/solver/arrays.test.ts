import { expect, test } from "vitest";
import { expectEmpty, expectInside, times, witnessOf } from "../support/schemas.js";

const array = (keywords) => ({ type: "array", ...keywords });

test("demands share an item where the length forces it", () => {
  const allOf = [{ contains: { type: "integer", minimum: 5 } }, { contains: { type: "integer", multipleOf: 4 } }];
  expect(witnessOf(array({ maxItems: 1, allOf }))).toEqual([8]);
  expectEmpty(array({ maxItems: 2, allOf: times(3, (i) => ({ contains: { const: i } })) }));
});

test("counts of contains are compared", () => {
  const integers = (minContains, maxContains) => array({ contains: { type: "integer" }, minContains, maxContains });
  expectInside(integers(2, 3), { contains: { type: "number" }, minContains: 2 });
  expect(witnessOf(integers(0, 3), integers(0, 2))).toEqual([0, 0, 0]);
  expectEmpty(array({ items: { type: "null" }, minItems: 3, contains: {}, maxContains: 2 }));
});

test("unique items run out with their values", () => {
  expectInside(array({ uniqueItems: true, items: { type: "boolean" } }), { maxItems: 2 });
  const pairs = array({ minItems: 2, maxItems: 2, items: { enum: [0, 1] } });
  expectInside(array({ uniqueItems: true, items: pairs }), { maxItems: 4 });
  expect(witnessOf(array({ uniqueItems: true, items: pairs }), { maxItems: 3 })).toHaveLength(4);
});

test("an item gives up a value that another needs", () => {
  const prefixItems = [{ enum: [1, 2] }, { enum: [1, 2, 3] }, { const: 1 }];
  expect(witnessOf(array({ uniqueItems: true, minItems: 3, prefixItems }))).toEqual([2, 3, 1]);
});

test("a repeat needs a value that two positions allow", () => {
  const tuple = (second) => array({ prefixItems: [{ enum: [1, 2] }, { enum: second }], items: false });
  expectInside(tuple([3, 4]), { uniqueItems: true });
  expect(witnessOf(tuple([2, 3]), { uniqueItems: true })).toEqual([2, 2]);
  expectInside(array({ items: { const: 1 }, contains: { const: 1 }, maxContains: 1 }), { uniqueItems: true });
});

test("a thousand distinct objects are found", () => {
  const items = {
    type: "object",
    required: ["id"],
    properties: { id: { type: "string" } },
    additionalProperties: false,
  };
  const witness = witnessOf(array({ uniqueItems: true, items }), { maxItems: 1000 });
  expect(new Set(witness.map(({ id }) => id)).size).toBe(1001);
});
