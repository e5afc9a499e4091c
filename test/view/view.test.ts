import { expect, test } from "vitest";
import { compare } from "../../src/compat/index.js";
import { UndeclaredKeys } from "../../src/runtime/undeclared.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { INTEGER, NO_TYPE, STRING } from "../../src/schema/types.js";
import { isData } from "../../src/testing/space/declared.js";
import { spaceOf } from "../../src/testing/space/space.js";
import { Validator } from "../../src/validate/validator.js";
import { View } from "../../src/view/view.js";

const viewOf = (schema) => new View([compileSchema(schema)]);
const accepts = (node, value) => new Validator(node).test(value);

test("a member meets its property, its patterns and the other parts of an allOf", () => {
  const view = viewOf({
    properties: { id: { type: ["string", "integer", "null"] } },
    patternProperties: { "^i": { type: ["string", "integer"] } },
    additionalProperties: false,
    allOf: [{ additionalProperties: { type: ["integer", "null"] } }],
  });
  expect(["id", "ix", "other"].map((name) => view.member(name).types)).toEqual([INTEGER, INTEGER, NO_TYPE]);
});

test("the items past a prefix share a view, and a recursive schema has finitely many", () => {
  const view = viewOf({ prefixItems: [{ type: "string" }], items: { $ref: "#" } });
  expect(view.item(0).types).toBe(STRING);
  expect(view.item(1)).toBe(view.item(7).item(2));
});

test("around a value, only the branches that it takes declare names", () => {
  const branch = (kind, name) => ({ properties: { kind: { const: kind }, [name]: { type: "string" } } });
  const view = viewOf({ oneOf: [branch("a", "x"), branch("b", "y")] });
  expect([view.tag, view.choices.length, view.declares("y")]).toEqual(["kind", 1, true]);
  const here = view.around({ kind: "a" }, accepts);
  expect([here.choices, here.declares("x"), here.declares("y")]).toEqual([[], true, false]);
  expect(here.member("x").types).toBe(STRING);
});

test.each([
  ["nothing", {}, false],
  ["an open rest", { additionalProperties: {} }, false],
  ["required", { required: ["key"] }, true],
  ["a dependency", { dependentRequired: { absent: ["key"] } }, true],
  ["a pattern", { patternProperties: { "^k": {} } }, true],
  ["a rest that is only bounded", { additionalProperties: { minimum: 0 } }, true],
  ["a propertyNames enum", { propertyNames: { enum: ["id", "key"] } }, true],
  ["a condition", { if: { properties: { key: { const: 0 } } }, else: { required: ["id"] } }, true],
  ["a listed value", { enum: [{ id: 1, key: 1 }] }, true],
])("the gate, migrate and verify agree on a key mentioned by %s", (_, more, isDeclared) => {
  const old = { type: "object", properties: { id: { type: "integer" } }, ...more };
  const value = { id: 1, key: 1 };
  const { backward } = compare(old, { allOf: [old, { properties: { key: { type: "string" } } }] });
  expect(backward.verdict).toBe(isDeclared ? "breaking" : "conditional");
  expect(new UndeclaredKeys(compileSchema(old)).find(value)).toEqual(isDeclared ? [] : [{ path: ["key"], value: 1 }]);
  expect(isData(spaceOf(compileSchema(old)).around(value), "key")).toBe(isDeclared);
});
