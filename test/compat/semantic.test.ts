import { expect, test } from "vitest";
import { compare } from "../../src/compat/index.js";
import { closed, integer, open, ref, string, tagged } from "./support.js";

const unit = (name) => ({ ...integer, "x-unit": name });
const [s, ms] = [unit("s"), unit("ms")];
const nullable = (schema) => ({ anyOf: [schema, { type: "null" }] });
const when = (kind, properties) => ({ if: { properties: { kind } }, then: { properties } });
const kinds = (values, properties) => open({ kind: { enum: values }, ...properties }, ["kind"]);
const [ab, a] = [open({ a: string, b: string }), open({ a: string })];

/** The findings of semantic rules, warnings included. */
const notes = (old, next) =>
  compare(old, next)
    .changes.filter(({ direction }) => direction === "both")
    .map(({ rule, definition = "", path }) => `${rule} ${definition}${path}`.trim());

test.each([
  ["hoisted out of a nullable", nullable(s), { ...nullable(integer), "x-unit": "ms" }, ""],
  ["sunk into a nullable", { ...nullable(integer), "x-unit": "s" }, nullable(ms), ""],
  [
    "beside a reference in a bundle",
    { $defs: { D: s, E: ref("D") } },
    { $defs: { D: s, E: { ...ref("D"), "x-unit": "ms" } } },
    "E",
  ],
  [
    "over an inherited field in a bundle",
    { $defs: { D: open({ t: s }), E: ref("D") } },
    { $defs: { D: open({ t: s }), E: { ...ref("D"), ...open({ t: ms }) } } },
    "E/t",
  ],
  ["in a later part of an allOf", open({ t: s }), { allOf: [open({ t: s }), open({ t: ms })] }, "/t"],
  ["from a pattern to a map", { patternProperties: { "^a": s } }, { additionalProperties: ms }, "/*"],
  ["from a property to a pattern", closed({ t: s }), { patternProperties: { "^t": ms } }, "/t"],
  ["from items to a tuple", { items: s }, { prefixItems: [ms], items: s }, "/0"],
  ["under contains", { contains: s }, { contains: ms }, "/*"],
  ["of a map's names", { propertyNames: { "x-meaning": "id" } }, { propertyNames: { "x-meaning": "email" } }, "/*"],
  ["of unevaluated items", { unevaluatedItems: s }, { unevaluatedItems: ms }, "/*"],
  [
    "in a definition for unevaluated properties",
    { unevaluatedProperties: ref("D"), $defs: { D: s } },
    { unevaluatedProperties: ref("D"), $defs: { D: ms } },
    "/*",
  ],
  [
    "in an object split by its tag",
    kinds(["a", "b"], { t: s }),
    { anyOf: [tagged("a", { t: s }), tagged("b", { t: ms })] },
    "/t",
  ],
  [
    "in a branch split by its tag",
    { anyOf: [kinds(["a", "b"], { t: s }), tagged("c")] },
    { anyOf: [tagged("a", { t: s }), tagged("b", { t: ms }), tagged("c")] },
    "/t",
  ],
  ["in one of two parts that agreed", { allOf: [s, unit("s")] }, { allOf: [s, ms] }, ""],
  ["from a map to a property", { additionalProperties: s }, { ...open({ t: ms }), additionalProperties: s }, "/t"],
  [
    "from a map to a pattern",
    { additionalProperties: s },
    { patternProperties: { "^t": ms }, additionalProperties: s },
    "/*",
  ],
  [
    "for a tag that moves from else to then",
    { ...when({ const: "a" }, { t: s }), else: open({ t: ms }) },
    { ...when({ enum: ["a", "b"] }, { t: s }), else: open({ t: ms }) },
    "/t",
  ],
  ["under an edited condition", when({ const: "a" }, { t: s }), when({ enum: ["a", "b"] }, { t: ms }), "/t"],
])("a changed meaning is found %s", (_name, old, next, path) =>
  expect(notes(old, next)).toEqual([`meaning-changed ${path}`.trim()]),
);

test.each([
  ["items that are no longer described", { items: open({ b: string }) }, { type: "array" }, "/*/b"],
  [
    "map values that are no longer described",
    { additionalProperties: open({ b: string }) },
    { type: "object" },
    "/*/b",
  ],
  ["an edited pattern", { patternProperties: { "^a": ab } }, { patternProperties: { "^[a-z]": a } }, "/*/b"],
  ["unevaluated properties", { unevaluatedProperties: ab }, { unevaluatedProperties: a }, "/*/b"],
  [
    "merged branches",
    { anyOf: [tagged("x", { a: string }), tagged("y", { b: string })] },
    kinds(["x", "y"], { a: string }),
    "/b",
  ],
  [
    "a branch, though a new one has it",
    tagged("x", { b: string }),
    { anyOf: [tagged("y", { b: string }), tagged("x")] },
    "/b",
  ],
  [
    "one tag of a flat object",
    kinds(["x", "y"], { b: string }),
    { oneOf: [tagged("x", { b: string }), tagged("y")] },
    "/b",
  ],
  [
    "a tag that a condition no longer covers",
    when({ enum: ["x", "y"] }, { b: string }),
    when({ const: "x" }, { b: string }),
    "/b",
  ],
  [
    "objects without a tag",
    { ...open({ kind: { const: "x" } }), if: tagged("x"), else: ab },
    { ...open({ kind: { const: "x" } }), if: tagged("x"), else: a },
    "/b",
  ],
  [
    "an object whose pattern lets it through",
    { ...ab, patternProperties: { "^b": true } },
    { ...a, patternProperties: { "^b": true } },
    "/b",
  ],
  [
    "an object, though a new branch without a tag has it",
    open(ab.properties, ["a"]),
    { anyOf: [open(a.properties, ["a"]), closed({ b: string }, ["b"])] },
    "/b",
  ],
  [
    "one tag, though the case for no tag has it",
    {
      ...open({ kind: string }),
      allOf: [
        { if: tagged("x"), then: ab },
        { if: { not: { required: ["kind"] } }, then: ab },
      ],
    },
    {
      ...open({ kind: string }),
      allOf: [
        { if: tagged("x"), then: a },
        { if: { not: { required: ["kind"] } }, then: ab },
      ],
    },
    "/b",
  ],
  ["a dropped condition", { ...a, ...when({ const: "x" }, { b: string }) }, a, "/b"],
  ["a dropped dependency", { ...a, dependentSchemas: { a: open({ b: string }) } }, a, "/b"],
  ["an object whose condition still tests it", { ...ab, if: ab, then: a }, { ...a, if: ab, then: a }, "/b"],
])("a field is found to be removed from %s", (_name, old, next, path) =>
  expect(notes(old, next)).toEqual([`field-removed ${path}`]),
);

test("fields are found to be removed from a branch that is no longer like itself", () => {
  const union = (properties) => ({ anyOf: [open(properties, ["a"]), open({ x: string }, ["x"])] });
  const found = notes(union({ a: string, b: string, c: string, d: string }), union({ a: string }));
  expect(found).toEqual(["field-removed /b", "field-removed /c", "field-removed /d"]);
});

test.each([
  ["a unit is hoisted out of a nullable", nullable(s), { ...nullable(integer), "x-unit": "s" }],
  [
    "a field that a pattern also covers is reworded",
    { ...open({ t: s }), patternProperties: { "^t": ms } },
    { ...open({ t: { ...s, title: "Time" } }), patternProperties: { "^t": ms } },
  ],
  ["contains is reworded beside items", { items: s, contains: ms }, { items: s, contains: { ...ms, title: "Time" } }],
  [
    "a pattern is reworded beside another part's map",
    { allOf: [{ patternProperties: { "^t": s } }, { additionalProperties: ms }] },
    { allOf: [{ patternProperties: { "^t": { ...s, title: "Time" } } }, { additionalProperties: ms }] },
  ],
  ["a tag first gets a meaning", kinds(["a"]), { ...kinds(["a"]), if: tagged("a"), then: { "x-meaning": "sum" } }],
  [
    "one of two dependencies on a name is reworded",
    {
      allOf: [
        { dependentSchemas: { a: { title: "One", ...open({ t: s }) } } },
        { dependentSchemas: { a: open({ t: ms }) } },
      ],
    },
    {
      allOf: [
        { dependentSchemas: { a: { title: "Two", ...open({ t: { ...s, title: "" } }) } } },
        { dependentSchemas: { a: open({ t: ms }) } },
      ],
    },
  ],
  ["parts that disagree change places", { allOf: [s, ms] }, { allOf: [ms, s] }],
  [
    "a condition is negated",
    { if: tagged("x"), then: open({ t: s }), else: open({ t: ms, b: string }) },
    { if: { not: tagged("x") }, then: open({ t: ms, b: string }), else: open({ t: s }) },
  ],
  [
    "a new branch without a tag has another unit",
    closed({ t: s, a: string }, ["a"]),
    { oneOf: [closed({ t: s, a: string }, ["a"]), closed({ t: ms, b: string }, ["b"])] },
  ],
  ["branches of one shape change places", { anyOf: [s, ms] }, { anyOf: [ms, s] }],
  ["a new branch has another unit", tagged("a", { t: s }), { anyOf: [tagged("b", { t: ms }), tagged("a", { t: s })] }],
  [
    "a whole branch is gone",
    { oneOf: [tagged("x", { a: string }), tagged("y", { b: string })] },
    tagged("x", { a: string }),
  ],
  [
    "a field moves into every branch",
    { ...a, anyOf: [tagged("x"), tagged("y")] },
    { anyOf: [tagged("x", a.properties), tagged("y", a.properties)] },
  ],
  ["a condition on a declared field is dropped", { ...a, ...when({ const: "x" }, { a: { minLength: 1 } }) }, a],
  [
    "conditions become a union",
    { ...kinds(["a", "b"]), allOf: [when({ const: "a" }, { t: s }), when({ const: "b" }, { t: ms })] },
    { oneOf: [tagged("b", { t: ms }), tagged("a", { t: s })] },
  ],
  [
    "a union becomes conditions",
    { oneOf: [tagged("b", { t: ms }), tagged("a", { t: s })] },
    { ...kinds(["a", "b"]), allOf: [when({ const: "a" }, { t: s }), when({ const: "b" }, { t: ms })] },
  ],
])("nothing is lost where %s", (_name, old, next) => expect(notes(old, next)).toEqual([]));

test("one shared word does not make a rename", () => {
  const flag = (description) => ({ type: "boolean", description });
  const found = notes(open({ preferAbsolute: flag("One") }), open({ preferRelative: flag("Another") }));
  expect(found).toEqual(["field-removed /preferAbsolute"]);
});

test("a field removed from a branch of a union that is gone is one finding", () => {
  const { changes } = compare({ anyOf: [closed(ab.properties), string] }, closed(a.properties));
  expect(changes.filter(({ rule }) => rule === "field-removed")).toMatchObject([
    { direction: "both", witness: { b: expect.any(String) } },
  ]);
});
