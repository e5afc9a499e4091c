import fc from "fast-check";
import { expect, test } from "vitest";
import { documentOf } from "../../src/schema/document.js";
import { SchemaError } from "../../src/schema/error.js";
import { pointerOf } from "../../src/schema/node.js";
import { compileSchema, SchemaSet } from "../../src/schema/schema-set.js";
import { STRING } from "../../src/schema/types.js";
import { accepted, DRAFT_04, DRAFT_07, DRAFT_2019, times } from "../support/schemas.js";

const text = { type: "string" };

test.each([
  ["an escaped pointer", { $ref: "#/$defs/a~1b%20c", $defs: { "a/b c": text } }],
  ["a percent sign that is no escape", { $ref: "#/$defs/100%", $defs: { "100%": text } }],
  ["a pointer into an unknown keyword", { $ref: "#/components/a", components: { a: text } }],
  ["an anchor", { $ref: "#t", $defs: { a: { $anchor: "t", ...text } } }],
  ["an anchor in draft 4", { $schema: DRAFT_04, $ref: "#t", definitions: { a: { id: "#t", ...text } } }],
  ["an embedded id", { $id: "https://example.com/a/", $ref: "b", $defs: { a: { $id: "b", ...text } } }],
  [
    "the root's id beside its $ref",
    { $schema: DRAFT_07, $id: "urn:a", $ref: "urn:a#/definitions/a", definitions: { a: text } },
  ],
])("%s resolves", (_, schema) => {
  expect(accepted(schema, ["a", 1])).toEqual(["a"]);
});

test("resources are found by their key, by their id, and beside a file that has an id", () => {
  const resources = { "text.json": text, other: { $id: "urn:number", type: "number" } };
  const schema = { $id: "https://example.com/root", anyOf: [{ $ref: "text.json" }, { $ref: "urn:number" }] };
  expect(accepted(schema, ["a", 1, null], { resources })).toEqual(["a", 1]);
});

test("two versions with one id each mean themselves by it, and a third party must not guess", () => {
  const version = (type) => ({ $id: "urn:a", items: { $ref: "urn:a#/$defs/x" }, $defs: { x: { type } } });
  const resources = { one: version("string"), two: version("number") };
  expect(accepted(version("null"), [["a"], [1], [null]], { resources })).toEqual([[null]]);
  expect(() => compileSchema({ $ref: "urn:a" }, { resources })).toThrow(/both one and two have that name/);
});

test("the meta-schemas are at hand", () => {
  const schemas = [{ type: "string" }, { type: 1 }, { properties: { a: { format: 1 } } }];
  for (const $ref of [DRAFT_04, DRAFT_07, DRAFT_2019, "https://json-schema.org/draft/2020-12/schema"]) {
    expect(accepted({ $ref }, schemas)).toEqual([{ type: "string" }]);
  }
  expect(accepted({ $ref: DRAFT_07 }, [{ writeOnly: 1 }])).toEqual([]);
  expect(accepted({ $ref: DRAFT_04 }, [{ id: "#a" }])).toHaveLength(1);
});

test("a dynamic reference takes the outermost anchor on each path to it", () => {
  const list = { $id: "urn:list", items: { $dynamicRef: "#item" }, $defs: { item: { $dynamicAnchor: "item" } } };
  const listOf = (type) => ({
    $id: `urn:${type}`,
    $ref: "urn:list",
    $defs: { item: { $dynamicAnchor: "item", type } },
  });
  const schema = { properties: { a: listOf("string"), b: listOf("number") }, $defs: { list } };
  expect(accepted(schema, [{ a: ["a"], b: [1] }, { a: [1] }, { b: ["a"] }])).toEqual([{ a: ["a"], b: [1] }]);
});

test("a reference to a list of subschemas asserts nothing, and one to any other value is refused", () => {
  const schema = { $schema: DRAFT_07, items: [text], required: ["a"] };
  expect(accepted({ ...schema, not: { $ref: "#/items" } }, [1])).toEqual([]);
  expect(() => compileSchema({ ...schema, not: { $ref: "#/required" } })).toThrow(/a schema must be an object/);
});

test.each([
  [
    { items: { $ref: "#/$defs/a" } },
    /^schema#\/items\/\$ref: cannot resolve \$ref "#\/\$defs\/a": schema has nothing at/,
  ],
  [{ $ref: "#a" }, /no anchor #a/],
  [{ $ref: "#/constructor" }, /nothing at/],
  [{ $ref: "https://example.com/a.json" }, /Nothing is fetched/],
  [{ anyOf: [text, { $ref: "#" }] }, /refers to itself without entering/],
  [{ $ref: "#/$defs/0", $defs: { ...times(600, (i) => ({ $ref: `#/$defs/${i + 1}` })), 600: text } }, /form a chain/],
])("reference fault %# names its place and cause", (schema, message) => {
  expect(() => compileSchema(schema)).toThrow(message);
});

test("a set keeps no half-read node after an error", () => {
  const document = documentOf({ $defs: { good: text, bad: { items: { $ref: "#/nothing" } } } });
  const set = new SchemaSet();
  expect(() => set.compile(document, "/$defs/bad")).toThrow(SchemaError);
  expect(() => set.compile(document, "/$defs/bad")).toThrow(SchemaError);
  expect(set.compile(document, "/$defs/good").types).toBe(STRING);
});

test("definitions are listed from both keywords", () => {
  const definitions = new SchemaSet().definitions(documentOf({ $defs: { a: text }, definitions: { a: {}, b: false } }));
  expect([...definitions].map(([name, node]) => [name, pointerOf(node)])).toEqual([
    ["a", "/$defs/a"],
    ["definitions/a", "/definitions/a"],
    ["b", "/definitions/b"],
  ]);
});

test("any reference and id gives a schema or a SchemaError", () => {
  const pieces = [
    "#",
    "/",
    "~",
    "0",
    "%",
    "%ff",
    "%2",
    "$defs",
    "a",
    "..",
    "urn:",
    "http:",
    "//",
    "[",
    " ",
    "\ud800",
    "?",
  ];
  const uri = fc.array(fc.constantFrom(...pieces), { maxLength: 7 }).map((parts) => parts.join(""));
  const property = fc.property(uri, uri, uri, fc.constantFrom(DRAFT_07, DRAFT_2019), (root, inner, $ref, $schema) => {
    try {
      expect(
        compileSchema({ $schema, $id: root, items: { $ref }, $defs: { a: { $id: inner } } }).items.ref,
      ).toBeDefined();
    } catch (error) {
      expect(error).toBeInstanceOf(SchemaError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("one object used at two places has the place of each", () => {
  const definitions = new SchemaSet().definitions(documentOf({ $defs: { a: text, b: text } }));
  expect([...definitions.values()].map(pointerOf)).toEqual(["/$defs/a", "/$defs/b"]);
});

test("a boundary refuses a reference to a list or a map of subschemas", () => {
  const $defs = { properties: { items: text }, a: { anyOf: [text] } };
  const compile = ($ref) => () => compileSchema({ $defs, items: { $ref } }, { refusesCollections: true });
  for (const $ref of ["#/$defs", "#/$defs/a/anyOf"]) expect(compile($ref)).toThrow("Name one of them");
  expect(compile("#/$defs/properties")).not.toThrow();
});
