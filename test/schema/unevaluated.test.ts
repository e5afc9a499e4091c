import { expect, test } from "vitest";
import { reachableNodes } from "../../src/schema/node.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { accepted, DRAFT_2019, times } from "../support/schemas.js";

test("a property is evaluated only by a branch that holds", () => {
  const branch = (name) => ({ properties: { [name]: { type: "string" } }, required: [name] });
  const schema = { anyOf: [branch("a"), branch("b")], unevaluatedProperties: false };
  const values = [{ a: "x" }, { a: "x", b: "x" }, { a: "x", b: 1 }, { a: "x", c: 1 }];
  expect(accepted(schema, values)).toEqual(values.slice(0, 2));
});

test("a pattern in one branch covers a name that another declares", () => {
  const schema = {
    anyOf: [{ patternProperties: { "^a": { type: "number" } } }, { properties: { ab: { type: "string" } } }],
    unevaluatedProperties: false,
  };
  const values = [{ ab: 1, ac: 1 }, { ab: "x" }, { ab: "x", ac: 1 }];
  expect(accepted(schema, values)).toEqual(values.slice(0, 2));
});

test("contains evaluates items in 2020-12 and not in 2019-09", () => {
  const schema = { contains: { type: "string" }, unevaluatedItems: false };
  expect(accepted(schema, [["a"], ["a", 1]])).toEqual([["a"]]);
  expect(accepted({ ...schema, $schema: DRAFT_2019 }, [["a"]])).toEqual([]);
});

test("the rewrite grows with the branches, not with their combinations", () => {
  const anyOf = times(100, (i) => ({ properties: { [`p${i}`]: { type: "string" } } }));
  expect(reachableNodes(compileSchema({ anyOf, unevaluatedProperties: false })).size).toBeLessThan(500);
});

test("a dependent schema never applies to an array, so it evaluates no item", () => {
  for (const evaluating of [{ contains: true }, { items: true }, { prefixItems: [true] }, { unevaluatedItems: true }]) {
    expect(accepted({ dependentSchemas: { a: evaluating }, unevaluatedItems: false }, [[], [0]])).toEqual([[]]);
  }
});
