import { expect, test } from "vitest";
import { proveUpgrade } from "../../../src/compat/index.js";
import { declarationsOf } from "../../../src/compat/upgrade/declarations.js";
import { at, closed, INT, list, move, nullable, open, S, tagged, tree, unit } from "./schemas.js";

const many = (count, nameOf) => Object.fromEntries(Array.from({ length: count }, (_, index) => [nameOf(index), S]));
const each = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const kinds = (name) => tagged("kind", Object.fromEntries(each(30, (index) => [`k${index}`, { [name + index]: S }])));
const STATES = [closed({ s: { enum: ["a", "b"] } }), closed({ s: { enum: ["A", "B"] } })];
const mapping = (values, rest = {}) => at("map", "/s", { values: Object.entries(values), ...rest });

test.each([
  ["a rename in an open object", open({ "a?": S }), [move("/a", "/b")], open({ "b?": S })],
  ["a nesting in an open object", open({ a: S }), [move("/a", "/x/a")], open({ x: open({ a: S }) })],
  [
    "a swap",
    closed({ a: S, b: INT }),
    [move("/a", "/t"), move("/b", "/a"), move("/t", "/b")],
    closed({ a: INT, b: S }),
  ],
  ["a default", closed({ "a?": S }), [at("add", "/a", { value: "x" })], closed({ a: { ...S, default: "x" } })],
  ["a declared loss", closed({ a: S }), [at("remove", "/a", { reason: "Unused" })], closed({})],
  ["a declared refusal", S, [at("refuse", "", { unless: { $ref: "new#" }, reason: "Long" })], { maxLength: 2 }],
  ["a unit", unit("min", { ...INT, maximum: 5 }), [at("scale", "", { by: 60 })], unit("s", { ...INT, maximum: 300 })],
  ["digits", { ...INT, minimum: 0, maximum: 999 }, [at("stringify", "")], { pattern: "^\\d+$", maxLength: 3 }],
  [
    "a list that a loss may leave with repeats",
    list(closed({ a: S }), { uniqueItems: true }),
    [at("remove", "/*/a", { reason: "Unused" }), at("refuse", "", { unless: { $ref: "new#" }, reason: "Repeats" })],
    { uniqueItems: true },
  ],
  ["a unique list", list(closed({ a: S }), { uniqueItems: true }), [move("/*/a", "/*/b")], { uniqueItems: true }],
  [
    "a recursive definition",
    tree((kids) => ({ name: S, kids })),
    [at("recurse", "", { through: ["/kids/*"], operations: [move("/name", "/title"), move("/kids", "/children")] })],
    tree((children) => ({ title: S, children })),
  ],
  [
    "many optional fields in one new object",
    closed(many(20, (index) => `a${index}?`)),
    each(20, (index) => move(`/a${index}`, `/x/a${index}`)),
    closed({ "x?": closed(many(20, (index) => `a${index}?`)) }),
  ],
  [
    "many cases",
    kinds("a"),
    each(30, (index) =>
      at("case", "", { where: { kind: `k${index}` }, operations: [move(`/a${index}`, `/b${index}`)] }),
    ),
    kinds("b"),
  ],
])("proves %s", (_, old, operations, next) => {
  expect(proveUpgrade(old, operations, next)).toEqual({ verdict: "proved" });
});

test.each([
  ["misfit", "/s", STATES[0], [mapping({ a: "A" })], STATES[1]],
  ["collapse", "/s", STATES[0], [mapping({ a: "A", b: "A" })], STATES[1]],
  ["collapse", "/a", closed({ "a?": S }), [at("add", "/a", { value: "x" })], closed({ a: S })],
  ["collapse", "/a", closed({ "a?": nullable(S) }), [at("omit", "/a", { value: null })], closed({ "a?": S })],
  [
    "collapse",
    "/a",
    closed({ "a?": S }),
    [at("add", "/a", { value: "x" })],
    closed({ a: { anyOf: [{ const: "x" }, S] } }),
  ],
  ["refusal", "/b", closed({ "a?": S, "b?": S }), [move("/a", "/b")], closed({ "b?": S })],
  ["refusal", "/a", closed({ "a?": S }), [at("reserve", "/a")], closed({})],
  ["refusal", "", list(S), [at("unwrap", "")], S],
  ["refusal", "", INT, [at("scale", "", { by: 1, per: 60 })], true],
  ["unit", "/t", closed({ t: unit("s") }), [at("scale", "/t", { by: 100 })], closed({ t: unit("ms") })],
  ["unit", "/t", closed({ t: unit("s") }), [at("scale", "/t", { by: 2 })], closed({ t: unit("s") })],
])("finds a %s at %j, and the operation at fault", (cause, path, old, operations, next) => {
  expect(proveUpgrade(old, operations, next)).toMatchObject({
    verdict: "fails",
    cause,
    path,
    operation: operations[0],
  });
});

test("a failure shows the document and its result", () => {
  expect(proveUpgrade(closed({ a: S }), [], closed({ a: S, b: S }))).toEqual({
    verdict: "fails",
    cause: "misfit",
    witness: { a: "a" },
    result: { a: "a" },
    path: "/b",
    message: "The new schema requires /b, and no operation works on it.",
  });
});

test("a unit must be converted at every use and in every case", () => {
  const scale = at("scale", "/t", { by: 1000 });
  const timed = (name) => tree((kids) => ({ t: unit(name), kids }));
  const flat = (name) => closed({ kind: { enum: ["a", "b"] }, t: unit(name) });
  expect(proveUpgrade(timed("s"), [scale], timed("ms"))).toMatchObject({ cause: "unit", path: "/kids/0/t" });
  const inOneCase = [at("case", "", { where: { kind: "a" }, operations: [scale] })];
  expect(proveUpgrade(flat("s"), inOneCase, flat("ms"))).toMatchObject({ cause: "unit", witness: { kind: "b" } });
  expect(proveUpgrade(unit("months"), [], unit("days")).reason).toContain("no factor is known");
});

test("a function at one path leaves the rest proved", () => {
  const [old, next] = [closed({ a: S, at: S }), closed({ b: S, at: INT })];
  const call = at("call", "/at", { upgrade: () => 1 });
  expect(proveUpgrade(old, [move("/a", "/b"), call], next)).toMatchObject({
    verdict: "unknown",
    provedExcept: ["/at"],
  });
  expect(proveUpgrade(old, [call], next)).toMatchObject({ verdict: "fails", path: "/b" });
});

test("undeclared properties count unless the options set them aside", () => {
  const [old, next] = [open({ a: S }), open({ a: S, "b?": S })];
  expect(proveUpgrade(old, [], next).verdict).toBe("fails");
  const assumptions = [{ path: "", property: "b" }];
  expect(proveUpgrade(old, [], next, { writers: "declared" })).toEqual({ verdict: "proved", assumptions });
});

test("a value left where an open object does not declare it is not proved", () => {
  const [old, next, options] = [open({ note: S }), open({ "notes?": S }), { writers: "declared" }];
  expect(proveUpgrade(old, [move("/note", "/notse")], next, options).reason).toContain("ends up at /notse");
  expect(proveUpgrade(old, [], next, options).reason).toContain("ends up at /note,");
  expect(proveUpgrade(old, [at("remove", "/note", { reason: "Unused" })], next, options).verdict).toBe("proved");
});

test("what the solver cannot read is not proved", () => {
  expect(proveUpgrade(S, [], { ...S, "x-refinements": ["even"] }).verdict).toBe("unknown");
  expect(() => proveUpgrade(S, [{ op: "rename" }], S)).toThrow("operation 1 of the upgrader");
});

test("declarations name their places in the old document", () => {
  const { losses, refusals } = declarationsOf([move("/a", "/b"), at("remove", "/b/*/c", { reason: "Unused" })]);
  expect([losses, refusals]).toMatchObject([[{ path: "/a/*/c", reason: "Unused" }], []]);
});

test("an operation that stands at two places is judged at each", () => {
  const inBoth = (operation) => ["/a", "/b"].map((path) => at("case", path, { when: true, operations: [operation] }));
  const filled = closed({ a: closed({ n: { ...INT, default: 1 } }), b: closed({ n: INT }) });
  const optional = closed({ a: closed({ "n?": INT }), b: closed({ "n?": INT }) });
  const add = at("add", "/n", { value: 1 });
  expect(proveUpgrade(optional, inBoth(add), filled).verdict).not.toBe("proved");
  const [old, next] = [
    closed({ a: closed({ n: S }), b: closed({ n: S }) }),
    closed({ a: open({ m: S }), b: open({ "n?": S }) }),
  ];
  expect(proveUpgrade(old, inBoth(move("/n", "/m")), next).reason).toContain("ends up at /b/m");
  const { losses } = declarationsOf(inBoth(at("remove", "/n", { reason: "Unused" })));
  expect(losses.map(({ path }) => path)).toEqual(["/a/n", "/b/n"]);
});

test.each([
  ["a refusal", [at("refuse", "", { unless: { $ref: "new#" }, reason: "Too large" })]],
  [
    "a case",
    [
      at("case", "", {
        when: { properties: { t: { maximum: 1 } } },
        operations: [at("remove", "/a", { reason: "-" })],
      }),
      at("case", "/t", { when: { exclusiveMinimum: 1 }, operations: [at("scale", "", { by: 0.01 })] }),
    ],
  ],
])("%s that depends on a number does not hide its unit", (_, operations) => {
  const share = (name, maximum) => unit(name, { type: "number", minimum: 0, maximum });
  const old = closed({ a: S, t: { ...share("%", 100), type: "integer" } });
  const next = closed({ "a?": S, t: share("ratio", 1) });
  expect(proveUpgrade(old, operations, next)).toMatchObject({ verdict: "fails", cause: "unit", path: "/t" });
});

test.each([
  ["/*", (inner) => ({ type: "object", additionalProperties: inner })],
  ["/*", (inner) => ({ type: "object", patternProperties: { "^t": inner }, additionalProperties: false })],
  ["/1", (inner) => ({ type: "array", prefixItems: [S, inner], items: false })],
  ["/*", (inner) => ({ type: "array", prefixItems: [S], items: inner })],
])("a unit at %s of a container must be converted", (path, around) => {
  const [old, next] = [around(unit("s")), around(unit("ms"))];
  expect(proveUpgrade(old, [], next).cause).toBe("unit");
  expect(proveUpgrade(old, [at("scale", path, { by: 1000 })], next).verdict).toBe("proved");
});
