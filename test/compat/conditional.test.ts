import { describe, expect, test } from "vitest";
import { compare } from "../../src/compat/index.js";
import { closed, compareFiles, findings, integer, open, ref, side, string, tagged } from "./support.js";

const before = open({ a: string });
const after = open({ a: string, n: integer });
const underCondition = (record, always = { type: "object" }) => ({
  ...open({ kind: string, config: always }),
  if: { required: ["kind"] },
  then: open({ config: record }),
});
const verdict = (old, next, options?) => compare(old, next, options).backward.verdict;

test("it names the property and carries the witness", () => {
  expect(compare({ items: before }, { items: after }).backward).toEqual({
    verdict: "conditional",
    witness: [{ n: expect.anything() }],
    assumptions: [{ path: "/*", property: "n" }],
  });
});

test.each([
  ["additionalProperties: true", { ...before, additionalProperties: true }, after],
  ["additionalProperties: {}", { ...before, additionalProperties: {} }, after],
  ["a nullable object", { anyOf: [before, { type: "null" }] }, { anyOf: [after, { type: "null" }] }],
  ["a map's values", { additionalProperties: before }, { additionalProperties: after }],
  ["values under a pattern", { patternProperties: { "^x": before } }, { patternProperties: { "^x": after } }],
  ["a tuple", { prefixItems: [string, before] }, { prefixItems: [string, after] }],
  ["a base in allOf", { allOf: [before, open({ b: string })] }, { allOf: [after, open({ b: string })] }],
  ["recursion", open({ a: string, next: { $ref: "#" } }), open({ a: string, n: integer, next: { $ref: "#" } })],
  ["a name that the reader only negates", before, { ...before, not: { required: ["n"] } }],
  [
    "a name that only another tag declares",
    { oneOf: [tagged("x", { n: string }), tagged("y")] },
    { oneOf: [tagged("x", { n: string }), tagged("y", { n: integer })] },
  ],
  ["a record that only a condition describes", underCondition(before), underCondition(after)],
  ["the items that contains asks for", { contains: before }, { contains: after }],
  ["a name that is declared only elsewhere", open({ n: string, inner: before }), open({ n: string, inner: after })],
])("conditional: %s", (_name, old, next) => {
  expect(verdict(old, next)).toBe("conditional");
  expect(verdict(old, next, { writers: "any" })).toBe("breaking");
});

test("a field added to every branch of a wide union is conditional", () => {
  const union = (more) => ({ oneOf: Array.from({ length: 80 }, (_, tag) => tagged(tag, { a: string, ...more })) });
  expect(verdict(union({}), union({ n: integer }))).toBe("conditional");
});

test.each([
  ["a free-form map", { type: "object" }, open({ n: integer })],
  ["a map with an empty properties", open({}), open({ n: integer })],
  ["a free-form branch", { anyOf: [before, { type: "object" }] }, after],
  [
    "a map outside the condition that describes it",
    underCondition(before),
    underCondition(before, open({ n: integer })),
  ],
  ["a map that only a not describes", { type: "object", not: { ...before, required: ["a"] } }, open({ n: integer })],
  [
    "items that only contains describes",
    { items: { type: "object" }, contains: before },
    { items: open({ n: integer }) },
  ],
  [
    "a member that one branch leaves free",
    { anyOf: [open({ m: before }, ["p"]), open({ m: {} }, ["q"])] },
    { properties: { m: { properties: { n: integer } } } },
  ],
  [
    "a break in a named member that a new pattern also matches",
    {
      properties: { x: string },
      additionalProperties: { anyOf: [open({ a: string }, ["a"]), open({ b: string }, ["b"])] },
    },
    { patternProperties: { x: open({ n: integer }) } },
  ],
  ["a typed map", { ...before, additionalProperties: string }, { ...after, additionalProperties: string }],
  ["typed unevaluated properties", { ...before, unevaluatedProperties: string }, after],
  ["closing the object", before, closed({ a: string, n: integer })],
  ["a new required property", before, open({ a: string, n: integer }, ["n"])],
  ["a name that the writer requires", open({ a: string }, ["n"]), open({ a: string, n: integer }, ["n"])],
  ["a name that a dependency needs", { ...before, dependentRequired: { a: ["n"] } }, after],
  ["a name in one branch", { ...before, anyOf: [open({ n: string }), open({ b: string })] }, after],
  ["a name under then", { ...before, if: { required: ["a"] }, then: open({ n: string }) }, after],
  ["a name under not", { ...before, not: open({ n: integer }, ["n"]) }, after],
  ["a name that a pattern covers", { ...before, patternProperties: { "^n": string } }, after],
  ["a name in propertyNames", { ...before, propertyNames: { enum: ["a", "n"] } }, after],
  ["a name in a listed value", { ...before, enum: [{ n: "x" }] }, after],
  ["a name deep in a listed value", { ...open({ k: before }), const: { k: { n: "x" } } }, open({ k: after })],
  ["a name in a listed array", { items: before, enum: [[{ n: "x" }]] }, { items: after }],
  [
    "a name that the parent's other branch declares",
    { anyOf: [open({ k: before }), open({ k: open({ n: string }) })] },
    open({ k: after }),
  ],
  ["a name that the same tag declares", { oneOf: [tagged("x", { n: string }), tagged("y")] }, open({ n: integer })],
  [
    "a shared definition that one use extends",
    { ...open({ p: ref("A"), q: { ...ref("A"), ...open({ n: string }) } }), $defs: { A: before } },
    { ...open({ p: ref("A"), q: ref("A") }), $defs: { A: after } },
  ],
  [
    "a oneOf that the new name cannot keep apart",
    { oneOf: [open({ a: string }, ["a"]), string] },
    { oneOf: [open({ a: string }, ["a"]), open({ n: integer }), string] },
  ],
])("breaking: %s", (_name, old, next) => expect(verdict(old, next)).toBe("breaking"));

test("another break beside it makes the verdict breaking, with a witness that needs no assumption", () => {
  const next = open({ a: { ...string, minLength: 1 }, n: integer });
  expect(compare(before, next).backward).toEqual({ verdict: "breaking", witness: { a: "" } });
  expect(findings(before, next)).toEqual([
    "breaking backward length-narrowed /a",
    "conditional backward field-added /n",
  ]);
});

describe("evidence", () => {
  const given = (...evidence) => compareFiles(before, after, { evidence })[0];

  test("a document that the new schema rejects contradicts it", () => {
    expect(given({ source: "fixture full.json", value: { n: "x" } })).toMatchObject({
      backward: { verdict: "breaking", witness: { n: "x" } },
      bump: "major",
      changes: [{ rule: "field-added", severity: "breaking", message: expect.stringContaining("fixture full.json") }],
    });
  });

  test("an earlier version that declared the name otherwise contradicts it", () => {
    expect(given({ source: "version 1", earlier: side(open({ a: string, n: string })) }).backward.verdict).toBe(
      "breaking",
    );
  });

  test.each([
    ["a document that still fits", { value: { n: 1 } }],
    ["a document that the old schema rejects", { value: { a: 1, n: "x" } }],
    ["a version that left the name open too", { earlier: side(before) }],
    ["a version that declared it alike", { earlier: side(after) }],
  ])("%s does not", (_name, evidence) =>
    expect(given({ source: "x", ...evidence }).backward.verdict).toBe("conditional"),
  );
});

test("a finding names every property that its proof needs absent, and no other", () => {
  const next = { properties: { a: string, c: string }, if: { properties: { m: false, n: false } }, else: integer };
  const { backward, changes } = compare({ properties: { a: string } }, next);
  expect(backward.assumptions.map(({ property }) => property).sort()).toEqual(["c", "m", "n"]);
  expect(changes.find(({ rule }) => rule === "condition-added").message).toMatch(/unless they send "m" or "n" /);
});
