import { describe, expect, test } from "vitest";
import { compare } from "../../src/compat/index.js";
import { closed, findings, integer, line, open, ref, string, tagged } from "./support.js";

const summary = (old, next) => {
  const { backward, forward, bump, changes } = compare(old, next);
  return [bump, backward.verdict, forward.verdict, ...changes.map(line)];
};

describe("common changes", () => {
  test.each([
    [
      "optional field on a closed object",
      closed({ a: string }),
      closed({ a: string, b: string }),
      ["minor", "compatible", "breaking", "breaking forward field-added /b"],
    ],
    [
      "optional field on an open object",
      open({ a: string }),
      open({ a: string, b: string }),
      ["minor", "conditional", "compatible", "conditional backward field-added /b"],
    ],
    [
      "optional field of any type",
      open({ a: string }),
      open({ a: string, b: {} }),
      ["minor", "compatible", "compatible", "info both field-added /b"],
    ],
    [
      "new required field",
      open({ a: string }),
      open({ a: string, b: string }, ["b"]),
      ["major", "breaking", "compatible", "breaking backward required-added /b"],
    ],
    [
      "optional made required",
      open({ a: string }),
      open({ a: string }, ["a"]),
      ["major", "breaking", "compatible", "breaking backward required-added /a"],
    ],
    [
      "enum narrowed",
      { enum: [1, 2] },
      { enum: [1] },
      ["major", "breaking", "compatible", "breaking backward enum-narrowed"],
    ],
    [
      "enum widened",
      { enum: [1] },
      { enum: [1, 2] },
      ["minor", "compatible", "breaking", "breaking forward enum-widened"],
    ],
    [
      "unit changed",
      open({ a: { "x-unit": "s" } }),
      open({ a: { "x-unit": "ms" } }),
      ["major", "compatible", "compatible", "breaking both meaning-changed /a"],
    ],
    [
      "meaning first declared",
      open({ a: string }),
      open({ a: { ...string, "x-meaning": "net" } }),
      ["patch", "compatible", "compatible"],
    ],
    [
      "default changed",
      open({ a: { default: 1 } }),
      open({ a: { default: 2 } }),
      ["patch", "compatible", "compatible", "warning both default-changed /a"],
    ],
    [
      "field removed from an open object",
      open({ a: string, b: integer }),
      open({ a: string }),
      ["major", "compatible", "conditional", "breaking both field-removed /b"],
    ],
    [
      "required field removed from a closed object",
      closed({ a: string, b: integer }, ["b"]),
      closed({ a: string }),
      ["major", "breaking", "breaking", "breaking both field-removed /b"],
    ],
    [
      "required field renamed",
      closed({ a: string }, ["a"]),
      closed({ b: string }, ["b"]),
      ["major", "breaking", "breaking", "breaking both field-renamed /a"],
    ],
    [
      "object closed",
      open({ a: string }),
      closed({ a: string }),
      ["major", "breaking", "compatible", "breaking backward object-closed"],
    ],
    [
      "description",
      { ...string, description: "a" },
      { ...string, description: "b" },
      ["patch", "compatible", "compatible"],
    ],
    [
      "key order",
      open({ a: string, b: integer }),
      { properties: { b: integer, a: string }, type: "object" },
      ["none", "compatible", "compatible"],
    ],
    [
      "definition extracted",
      open({ a: open({ b: string }) }),
      { ...open({ a: ref("A") }), $defs: { A: open({ b: string }) } },
      ["patch", "compatible", "compatible"],
    ],
    [
      "definition renamed",
      { ...open({ a: ref("A") }), $defs: { A: string } },
      { ...open({ a: ref("B") }), $defs: { B: string } },
      ["patch", "compatible", "compatible"],
    ],
    [
      "field moved into allOf",
      open({ a: string, b: integer }),
      { allOf: [open({ a: string }), open({ b: integer })] },
      ["patch", "compatible", "compatible"],
    ],
    [
      "field moved out of a union",
      { oneOf: [tagged("x", { id: string }), tagged("y", { id: string })] },
      { properties: { id: string }, oneOf: [tagged("x"), tagged("y")] },
      ["patch", "compatible", "compatible"],
    ],
  ])("%s", (_name, old, next, expected) => expect(summary(old, next)).toEqual(expected));
});

test("a finding has its words, both places and a whole document", () => {
  const report = (...levels) =>
    closed(
      { question: string, claims: { type: "array", items: closed({ confidence: { enum: levels } }, ["confidence"]) } },
      ["question", "claims"],
    );
  const pointer = "/properties/claims/items/properties/confidence/enum";
  expect(compare(report("low", "fair", "high"), report("high")).changes).toEqual([
    {
      rule: "enum-narrowed",
      direction: "backward",
      severity: "breaking",
      path: "/claims/*/confidence",
      message: 'Old writers may send "low" or "fair"; the new reader rejects them.',
      fix: 'Keep "low" and "fair", or release a major version with an upgrader.',
      witness: { question: expect.any(String), claims: [{ confidence: expect.stringMatching(/low|fair/) }] },
      old: { file: "old", pointer },
      new: { file: "new", pointer },
      loss: expect.any(String),
      fingerprint: expect.stringMatching(/^[0-9a-f]{12}$/),
    },
  ]);
});

test("every break is listed, in both directions", () => {
  const old = open({
    a: { type: "string", maxLength: 9 },
    b: { type: "array", items: integer },
    c: { type: "array", prefixItems: [string] },
  });
  const next = open({
    a: { type: "string", maxLength: 5, pattern: "^a" },
    b: { type: "array", items: { type: "number" }, uniqueItems: true },
    c: { type: "array", prefixItems: [integer] },
  });
  expect(findings(old, next)).toEqual([
    "breaking backward length-narrowed /a",
    "breaking backward pattern-narrowed /a",
    "breaking backward unique-added /b",
    "breaking backward type-changed /c/0",
    "breaking forward type-widened /b/*",
    "breaking forward type-changed /c/0",
  ]);
});

test("a keyword that no document of the writer can fail gives no finding", () => {
  const old = { ...open({ a: string, b: string }), not: { required: ["a"] } };
  expect(findings(old, { ...open({ a: integer, b: integer }), not: { required: ["a"] } })).toEqual([
    "breaking backward type-changed /b",
    "breaking forward type-changed /b",
  ]);
});

test("a shared definition is reported once, with its uses", () => {
  const schema = (Money) => ({
    ...open({ tax: ref("Money"), lines: { items: open({ price: ref("Money") }) }, sum: ref("Money") }),
    $defs: { Money },
  });
  const { changes } = compare(schema({ "x-unit": "EUR" }), schema({ "x-unit": "USD" }));
  expect(changes).toMatchObject([{ rule: "meaning-changed", path: "/sum", uses: ["/tax", "/lines/*/price"] }]);
  expect(compare(schema(integer), schema({ ...integer, minimum: 0 })).changes).toMatchObject([
    {
      rule: "range-narrowed",
      path: "/sum",
      uses: ["/tax", "/lines/*/price"],
      new: { pointer: "/$defs/Money/minimum" },
    },
  ]);
});

test("a recursive definition is reported once", () => {
  const tree = (name) => ({ $ref: "#/$defs/Node", $defs: { Node: open({ name, children: { items: ref("Node") } }) } });
  expect(findings(tree(string), tree({ ...string, minLength: 1 }))).toEqual([
    "breaking backward length-narrowed /name",
  ]);
});

test("a break that only a deeper use shows does not hide behind another", () => {
  const schema = (name, more) => ({ ...more, $defs: { Node: open({ name, child: ref("Node") }) } });
  const short = { ...string, maxLength: 1 };
  const old = schema(string, { ...open({ top: ref("Node") }), if: true, then: open({ top: open({ name: short }) }) });
  expect(findings(old, schema(short, open({ top: ref("Node") }, ["top"])))).toEqual([
    "breaking backward schema-changed",
    "breaking backward required-added /top",
  ]);
});

describe("unions", () => {
  const [x, y, z] = [tagged("x", { v: string }), tagged("y", { v: string }), tagged("z")];

  test("branches pair by discriminator, in any order", () => {
    const { changes } = compare({ oneOf: [x, y, z] }, { oneOf: [tagged("y", { v: { ...string, minLength: 1 } }), x] });
    expect(changes.map(({ message }) => message)).toEqual([
      'Old writers may send an object where "kind" is "z"; the new reader has no branch that accepts it.',
      'Where "kind" is "y", old writers may send an empty string; the new reader needs at least 1 character.',
    ]);
  });

  test.each([
    ["a union cut to one branch", { oneOf: [x, z] }, x, ["breaking backward union-narrowed"]],
    ["a field lost by one branch", { oneOf: [x, y] }, { oneOf: [x, tagged("y")] }, ["breaking both field-removed /v"]],
    [
      "constants as branches",
      { oneOf: [{ const: 1 }, { const: 2 }, { const: 3 }] },
      { oneOf: [{ const: 1 }] },
      ["breaking backward enum-narrowed"],
    ],
    [
      "a type list against anyOf",
      { type: ["string", "null"] },
      { anyOf: [{ ...string, maxLength: 3 }, { type: "null" }] },
      ["breaking backward length-narrowed"],
    ],
    [
      "a branch that another still covers",
      { anyOf: [integer, { type: "number" }] },
      { anyOf: [{ ...integer, minimum: 0 }, { type: "number" }] },
      [],
    ],
  ])("%s", (_name, old, next, expected) => expect(findings(old, next)).toEqual(expected));

  test("a unit on a nullable union is seen", () => {
    const schema = (unit) => ({
      anyOf: [ref("Span"), { type: "null" }],
      $defs: { Span: { anyOf: [integer, string], "x-unit": unit } },
    });
    expect(findings(schema("s"), schema("ms"))).toEqual(["breaking both meaning-changed"]);
  });
});

test("a change under an unchanged condition gets its own rule", () => {
  const schema = (required) => ({ type: "object", if: tagged("x"), then: { required } });
  expect(compare(schema(["a"]), schema(["a", "b"])).changes).toMatchObject([
    { rule: "required-added", path: "/b", message: expect.stringMatching(/^Where "kind" is "x", /) },
  ]);
});

describe("renames", () => {
  const renames = (old, next) => compare(open(old), open(next)).changes.flatMap(({ rename }) => rename ?? []);

  test("names that share their words pair up", () => {
    expect(renames({ dueDate: string, ownerName: string }, { owner: string, due_date: string })).toEqual([
      { from: "dueDate", to: "due_date" },
      { from: "ownerName", to: "owner" },
    ]);
  });

  test.each([
    ["several could be meant", { a: string }, { b: string, c: string }],
    ["the schemas differ", { a: string }, { b: integer }],
    [
      "the descriptions differ",
      { fax: { ...string, description: "Fax" } },
      { alias: { ...string, description: "Alias" } },
    ],
  ])("none is guessed where %s", (_name, old, next) => expect(renames(old, next)).toEqual([]));

  test("one finding keeps both witnesses", () => {
    expect(compare(closed({ a: { const: 1 } }), closed({ b: { const: 1 } })).changes).toMatchObject([
      { witness: { a: 1 }, forwardWitness: { b: 1 } },
    ]);
  });
});

test.each([
  [{ dependentRequired: { a: ["b"] } }, "draft-07"],
  [{ const: 1 }, "draft-04"],
  [{ prefixItems: [string] }, "draft-07"],
  [{ format: "money" }, undefined],
  [{ contentSchema: string }, undefined],
  [{ nullable: true }, "openapi-3.0"],
])("adding %j, which %s ignores, is a warning", (keyword, dialect) => {
  expect(findings({ minimum: 0 }, { minimum: 0, ...keyword }, { dialect })).toEqual(["warning both keyword-ignored"]);
  expect(findings({ ...keyword, title: "a" }, { ...keyword, title: "b" }, { dialect })).toEqual([]);
});

test("a spent budget is never a pass", () => {
  const schema = (maxLength) =>
    open(Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`p${i}`, { ...string, maxLength: maxLength + i }])));
  for (const budget of [1, 100, 3000]) {
    const { backward, bump, changes } = compare(schema(2), schema(1), { budget });
    expect(["unknown", "breaking"]).toContain(backward.verdict);
    expect(bump).toBe("major");
    expect(changes.map(line)).toContain("unknown backward undecided");
  }
});

test("a property named __proto__ is a property like any other", () => {
  const schema = (type) => JSON.parse(`{"properties": {"__proto__": {"type": ${type}}}}`);
  const [change] = compare(schema('["string", "null"]'), schema('"string"')).changes;
  expect([change.path, JSON.stringify(change.witness)]).toEqual(["/__proto__", '{"__proto__":null}']);
});

test("a misspelt option is refused", () =>
  expect(() => compare({}, {}, { writers: "all" })).toThrow(/"writers" must be/));

test.each([true, {}])("an object that becomes %j loses its fields", (anything) => {
  expect(findings(open({ a: open({ b: string }) }), open({ a: anything }))).toContain(
    "breaking both field-removed /a/b",
  );
});

describe("a finding that names a tag has an example with it", () => {
  const op = (name, properties) => closed({ op: { const: name }, ...properties });
  test.each([
    [
      "in a union with an optional tag",
      ...[string, { ...string, maxLength: 3 }].map((path) => ({ anyOf: [op("json_path", { path }), op("noop", {})] })),
    ],
    [
      "under a condition",
      ...[{ minProperties: 0, required: [] }, { required: ["path"] }].map((consequence) => ({
        type: "object",
        if: { properties: { op: { const: "json_path" } } },
        then: { ...consequence, maxProperties: 9 },
      })),
    ],
    [
      "for a removed field",
      ...[{ path: string }, {}].map((more) => ({ anyOf: [op("json_path", more), op("noop", {})] })),
    ],
    [
      "for a lost branch",
      { anyOf: [op("json_path", {}), op("a", {}), op("b", {})] },
      { anyOf: [op("a", {}), op("b", {})] },
    ],
  ])("%s", (_name, old, next) => {
    const [change] = compare(old, next).changes;
    expect(change.message).toContain('here "op" is "json_path"');
    expect(change.witness.op).toBe("json_path");
  });
});

test.each([
  [{ ...string, deprecated: true }, {}],
  [{ ...string, deprecated: true, "x-sunset": "2026-01-31" }, { sunset: "2026-01-31" }],
  [ref("Old"), {}],
  [{ ...string, deprecated: false, "x-sunset": "2026-01-31" }, undefined],
])("removing the field %j says whether it was deprecated", (note, deprecated) => {
  const old = { ...closed({ id: integer, note }), $defs: { Old: { ...string, deprecated: true } } };
  const [change] = compare(old, closed({ id: integer })).changes;
  expect([change.rule, change.deprecated, change.witness]).toEqual(["field-removed", deprecated, { note: "a" }]);
});

test("two schemas that reach one edit have the same loss, and a further edit has another", () => {
  const lossAt = (name, kept) =>
    compare(open({ [name]: { enum: [1, 2, 3] } }), open({ [name]: { enum: kept } })).changes[0].loss;
  expect(lossAt("a", [1, 2])).toBe(lossAt("b", [1, 2]));
  expect(lossAt("a", [1, 2])).not.toBe(lossAt("a", [1]));
});

test.each([
  [{ format: "int64" }, { format: "int32" }, 'Keep the format "int64"'],
  [{ maximum: 1e10 }, { format: "int32" }, 'Leave out the format "int32"'],
  [{ format: "int64" }, { format: "int64", maximum: 5 }, "Leave out maximum"],
  [{ format: "int64", maximum: 9 }, { format: "int64", maximum: 5 }, "Keep maximum at 9"],
])("the fix for %j becoming %j names what was written", (old, next, fix) => {
  const { changes } = compare({ ...integer, ...old }, { ...integer, ...next });
  expect(changes.find(({ message }) => message.includes("above")).fix.split(",")[0]).toBe(fix);
});

test("a value that an enum repeats is named once", () => {
  expect(compare(string, { ...string, enum: ["a", "b", "a"] }).changes[0].message).toMatch(/only "a" or "b"\.$/);
});
