// A claim must hold in every branch of a union and at every use of a definition.
import { expect, test } from "vitest";
import { proveUpgrade } from "../../../src/compat/index.js";
import { at, closed, INT, list, move, nullable, open, S, tagged, tree, unit } from "./schemas.js";

const ONE = { ...INT, default: 1 };
const add = at("add", "/n", { value: 1 });
const inCase = (kind, operations, path = "") => at("case", path, { where: { kind }, operations });
const atEachUse = (...operations) => at("recurse", "", { through: ["/kids/*"], operations });
const kinds = (a, b) => tagged("kind", { a, b });
const openKinds = (a, b) => ({ oneOf: [open({ kind: { const: "a" }, ...a }), open({ kind: { const: "b" }, ...b })] });
/** An object for each level, with the next level as its `kids`. */
const levels = (object, first, ...rest) =>
  object({ ...first, kids: rest.length > 0 ? list(levels(object, ...rest)) : list(false) });
const openTree = (fields) => open({ ...fields, kids: list({ $ref: "#" }) });
const kindTree = (a, b) => kinds({ ...a, kids: list({ $ref: "#" }) }, { ...b, kids: list({ $ref: "#" }) });
const [OPTIONAL, DEFAULTED, REQUIRED] = [{ "n?": INT }, { "n?": ONE }, { n: INT }];
const negate = at("map", "/n", {
  values: [
    [0, 1],
    [1, 0],
  ],
});
const swapKinds = at("map", "/kind", {
  values: [
    ["a", "b"],
    ["b", "a"],
  ],
});
const addBelow = (path) => at("add", `${path}/n`, { value: 1 });
const twoMembers = closed({ o: closed(DEFAULTED), p: closed(OPTIONAL) });

test.each([
  ["another old branch", kinds(DEFAULTED, OPTIONAL), [add], kinds(REQUIRED, REQUIRED)],
  ["another new branch", kinds(OPTIONAL, OPTIONAL), [add], kinds({ n: ONE }, REQUIRED)],
  ["another case", kinds(DEFAULTED, OPTIONAL), [inCase("b", [add])], kinds(DEFAULTED, REQUIRED)],
  [
    "another member",
    closed({ a: closed(OPTIONAL), b: closed(OPTIONAL) }),
    [at("add", "/*/n", { value: 1 })],
    { ...closed({ a: closed(REQUIRED) }), additionalProperties: closed({ n: ONE }) },
  ],
  ["the first old use", levels(closed, DEFAULTED, DEFAULTED, OPTIONAL), [atEachUse(add)], true],
  ["the first new use", levels(closed, {}, OPTIONAL), [atEachUse(add)], levels(closed, { n: ONE }, REQUIRED)],
  [
    "an object with no room for it",
    { ...closed({ ...DEFAULTED, "kids?": list(closed(OPTIONAL)) }), maxProperties: 1 },
    [atEachUse(add)],
    true,
  ],
  [
    "an object that an allOf above keeps empty",
    { ...twoMembers, allOf: [open({ o: { maxProperties: 0 } })] },
    [addBelow("/*")],
    true,
  ],
  [
    "an object that a not above keeps empty",
    { ...twoMembers, not: open({ o: { required: ["n"] } }) },
    [addBelow("/*")],
    true,
  ],
  [
    "a definition that has no room at another use",
    {
      ...closed({
        o: closed({ a: { $ref: "#/$defs/d" }, b: closed(OPTIONAL) }),
        p: { $ref: "#/$defs/d", maxProperties: 0 },
      }),
      $defs: { d: closed(DEFAULTED) },
    },
    [addBelow("/o/*")],
    true,
  ],
  [
    "the value before a map under an earlier tag",
    kinds(DEFAULTED, REQUIRED),
    [inCase("a", [negate]), swapKinds, inCase("b", [add])],
    true,
  ],
  [
    "the value before a case that changes its tag",
    closed({ kind: { const: "a" }, ...DEFAULTED }),
    [inCase("a", [negate, swapKinds]), inCase("b", [add])],
    true,
  ],
  [
    "the value after a map under a later tag",
    kinds(OPTIONAL, REQUIRED),
    [inCase("a", [add]), swapKinds, inCase("b", [negate])],
    kinds(REQUIRED, { n: ONE }),
  ],
  ["the value before a map", closed(DEFAULTED), [negate, add], closed(REQUIRED)],
  ["the value after a map", closed(OPTIONAL), [add, negate], closed({ n: ONE })],
])("the default of %s does not excuse an add", (_, old, operations, next) => {
  expect(proveUpgrade(old, operations, next)).toMatchObject({ verdict: "fails", cause: "collapse" });
});

test("the witness of a merging add is from the branch with no default", () => {
  const proof = proveUpgrade(kinds(DEFAULTED, OPTIONAL), [add], true);
  expect(proof).toMatchObject({ witness: { kind: "b" }, other: { kind: "b", n: 1 } });
});

test.each([
  ["the other branch requires the field", kinds(DEFAULTED, REQUIRED), [add], kinds(REQUIRED, REQUIRED)],
  ["it is in the old default's case", list(kinds(DEFAULTED, OPTIONAL)), [inCase("a", [add], "/*")], true],
  ["it is in the new default's case", kinds(OPTIONAL, OPTIONAL), [inCase("a", [add])], kinds({ n: ONE }, OPTIONAL)],
  [
    "each case has its own",
    kinds(DEFAULTED, { "n?": { ...INT, default: 2 } }),
    [inCase("a", [add]), inCase("b", [{ ...add, value: 2 }])],
    kinds(REQUIRED, REQUIRED),
  ],
  ["each old use has it", kindTree(DEFAULTED, {}), [atEachUse(inCase("a", [add]))], kindTree(REQUIRED, {})],
  ["each new use has it", kindTree(OPTIONAL, {}), [atEachUse(inCase("a", [add]))], kindTree({ n: ONE }, {})],
  ["another case maps the field", kinds(DEFAULTED, REQUIRED), [inCase("b", [negate]), inCase("a", [add])], true],
  [
    "the tags change before both cases",
    kinds(DEFAULTED, REQUIRED),
    [swapKinds, inCase("a", [negate]), inCase("b", [add])],
    true,
  ],
  [
    "an allOf above leaves room",
    { ...closed({ o: closed(DEFAULTED) }), allOf: [open({ o: { maxProperties: 1 } })] },
    [addBelow("/o")],
    true,
  ],
  [
    "only a like object in another branch has no room",
    list(kinds({ o: closed(DEFAULTED) }, { o: closed({}) })),
    [inCase("a", [addBelow("/o")], "/*")],
    true,
  ],
  ["a map comes after the old one", closed(DEFAULTED), [add, negate], closed(REQUIRED)],
  ["a map comes before the new one", closed(OPTIONAL), [negate, add], closed({ n: ONE })],
])("a default excuses an add where %s", (_, old, operations, next) => {
  expect(proveUpgrade(old, operations, next)).toEqual({ verdict: "proved" });
});

const [X, Y, Z] = [{ x: S }, { "y?": S }, { "z?": S }];
const rename = move("/x", "/y");

test.each([
  ["/y", "a branch that lacks the name", openKinds(X, X), [rename], openKinds(Y, { "x?": S })],
  ["/kids/*/y", "a later use", levels(open, X, X), [atEachUse(rename)], levels(open, Y, { "x?": S })],
  ["/x", "a case with no rename", openKinds(X, X), [inCase("a", [rename])], openKinds(Y, Y)],
  ["/kids/*/x", "a use with no rename", openTree(X), [rename], openTree(Y)],
  [
    "/y",
    "a case that a later move leaves alone",
    openKinds(X, X),
    [rename, inCase("a", [move("/y", "/z")])],
    openKinds(Z, Z),
  ],
  ["/b/x", "a renamed parent", open({ a: open(X) }), [move("/a", "/b")], open({ b: open(Y) })],
  [
    "/b/*/x",
    "a list within a renamed parent",
    closed({ a: list(open(X)) }),
    [move("/a", "/b")],
    closed({ b: list(open(Y)) }),
  ],
  ["/x", "an object that may now be null", open(X), [], nullable(open(Y))],
  ["/x", "a union that became a condition", { anyOf: [open(X), S] }, [], { if: S, else: open(Y) }],
  ["/x", "a branch that takes the name of another", openKinds(X, Y), [], openKinds(Y, Y)],
  ["/p", "a misspelt new object", open(X), [move("/x", "/p/x")], open({ "o?": open(X) })],
  ["/x", "an object that an unwrap passes over", open(X), [at("unwrap", "")], open(Y)],
  [
    "/*/v/x",
    "a list that a second entries passes over",
    { type: "object", additionalProperties: open(X) },
    Array(2).fill(at("entries", "", { key: "k", value: "v" })),
    list(closed({ k: S, v: open(Y) })),
  ],
  ["/0/x", "a wrapped value", open(X), [at("wrap", "")], list(open(Y))],
  ["/x", "an unwrapped value", list(open(X), { minItems: 1, maxItems: 1 }), [at("unwrap", "")], open(Y)],
  [
    "/*/v/x",
    "the entries of a map",
    { type: "object", additionalProperties: open(X) },
    [at("entries", "", { key: "k", value: "v" })],
    list(closed({ k: S, v: open(Y) })),
  ],
])("a value is stranded at %s in %s", (place, _, old, operations, next) => {
  expect(proveUpgrade(old, operations, next, { writers: "declared" }).reason).toContain(`ends up at ${place},`);
});

test.each([
  ["in its case", list(openKinds(X, X)), [inCase("a", [rename], "/*")], list(openKinds(Y, X))],
  [
    "to a name that a third branch has",
    { oneOf: [...openKinds(X, {}).oneOf, open({ kind: { const: "c" }, ...Y })] },
    [inCase("a", [rename])],
    { oneOf: [...openKinds(Y, {}).oneOf, open({ kind: { const: "c" }, ...Y })] },
  ],
  ["at each use", openTree(X), [atEachUse(rename)], openTree(Y)],
  ["in a renamed parent", open({ a: open(X) }), [move("/a", "/b"), move("/b/x", "/b/y")], open({ b: open(Y) })],
])("a rename %s strands nothing", (_, old, operations, next) => {
  expect(proveUpgrade(old, operations, next, { writers: "declared" }).verdict).toBe("proved");
});

test.each([
  ["an object", open({ ...X, ...Y }), open(Y)],
  ["a branch", list(openKinds({ ...X, ...Y }, Z)), list(openKinds(Y, Z))],
])("a field may be left in %s that gains none", (_, old, next) => {
  expect(proveUpgrade(old, [], next, { writers: "declared" }).verdict).toBe("proved");
});

const USES = Array.from({ length: 30 }, (_, index) => `p${index + 10}`);
const shared = (fields) => ({
  ...closed(Object.fromEntries(USES.map((name) => [name, { $ref: "#/$defs/d" }]))),
  $defs: { d: open(fields) },
});

test.each([
  ["the last of many uses", shared, USES.slice(0, -1).map((name) => `/${name}`), "/*"],
  ["the third level of a tree", openTree, ["", "/kids/*"]],
])("a rename that is forgotten at %s is not proved", (_, schemaWith, owners, all) => {
  const renameAt = (owner) => move(`${owner}/x`, `${owner}/y`);
  const prove = (operations) => proveUpgrade(schemaWith(X), operations, schemaWith(Y), { writers: "declared" });
  expect(prove(owners.map(renameAt))).toMatchObject({ verdict: "unknown", reason: expect.stringContaining("/x,") });
  expect(prove([all ? renameAt(all) : atEachUse(rename)]).verdict).toBe("proved");
});

const scale = (path) => at("scale", path, { by: 1000 });
const flagged = (name) => closed({ a: { enum: [0, 1] }, b: { enum: [0, 1] }, t: unit(name) });
const scaleWhere = (where) => at("case", "", { where, operations: [scale("/t")] });

test.each([
  ["a third use", (name) => tree((kids) => ({ t: unit(name), kids })), [scale("/t"), scale("/kids/*/t")]],
  ["a second item", (name) => list(unit(name)), [scale("/0")]],
  ["another key", (name) => ({ type: "object", additionalProperties: unit(name) }), [scale("/*"), scale("/k")]],
  ["the rest of a pattern", (name) => ({ patternProperties: { "^[ab]$": unit(name) } }), [scale("/a")]],
  [
    "the consequence of a condition",
    (name) => ({ ...closed({ a: INT, t: INT }), if: open({ a: { const: 7 } }), then: open({ t: unit(name) }) }),
    [],
  ],
  ...[3000, 0].map((wrong) => [
    `a later row of a map, to ${wrong}`,
    (name) => unit(name, name === "s" ? { enum: [1, 2] } : INT),
    [
      at("map", "", {
        values: [
          [1, 1000],
          [2, wrong],
        ],
      }),
    ],
  ]),
  ["two cases at once", flagged, [scaleWhere({ a: 0 }), scaleWhere({ a: 1 }), scaleWhere({ a: 1, b: 0 })]],
  ["neither of two cases", flagged, [scaleWhere({ a: 0 }), scaleWhere({ a: 1, b: 0 })]],
  [
    "an item outside the case",
    (name) => list(closed({ kind: { enum: ["a", "b"] }, "t?": unit(name) })),
    [inCase("a", [scale("/t")], "/*")],
  ],
])("a unit is not converted in %s", (_, schemaIn, operations) => {
  expect(proveUpgrade(schemaIn("s"), operations, schemaIn("ms"))).toMatchObject({ verdict: "fails", cause: "unit" });
});

test("each old unit is converted to each new one that it can meet", () => {
  const by = (flag, one, other) => ({
    oneOf: [one, other].map((name, tag) => ({ ...flagged(name), allOf: [open({ [flag]: { const: tag } })] })),
  });
  const [old, next] = [by("a", "s", "ms"), by("b", "s", "ms")];
  expect(proveUpgrade(old, [scaleWhere({ a: 0, b: 1 })], next)).toMatchObject({ witness: { a: 1, b: 0 } });
});

test.each([
  ["a list", "/*", (name) => unit(name, list(INT))],
  ["a map", "/*", (name) => unit(name, { type: "object", additionalProperties: INT })],
  ["a list of lists, beside it", "/*/*", (name) => ({ allOf: [list(list(INT)), unit(name, {})] })],
])("the unit of %s holds for the numbers in it", (_, path, schemaIn) => {
  expect(proveUpgrade(schemaIn("s"), [], schemaIn("ms")).cause).toBe("unit");
  expect(proveUpgrade(schemaIn("s"), [scale(path)], schemaIn("ms")).verdict).toBe("proved");
});

const SPELT = unit("s", { enum: ["2", "7"] });
const small = at("case", "", { when: { maximum: 5 }, operations: [scale("")] });

test.each([
  ["a case", [at("parse", ""), small], unit("ms")],
  ["its new unit", [at("parse", "")], { if: { minimum: 5 }, then: unit("ms"), else: unit("s") }],
])("a parsed number that decides %s is not taken for all the others", (_, operations, next) => {
  expect(proveUpgrade(SPELT, operations, next).verdict).not.toBe("proved");
});

test("the witness of a wrong unit has a valid result", () => {
  const [old, next] = [open({ t: unit("s") }), open({ t: unit("ms"), "u?": unit("s") })];
  const idle = at("case", "/u", { when: { type: "string" }, operations: [at("scale", "", { by: 2 })] });
  const proof = proveUpgrade(old, [idle], next, { writers: "declared" });
  expect(proof).toMatchObject({ cause: "unit", path: "/t" });
  expect(typeof (proof.witness.u ?? 0)).toBe("number");
});

test("a function elsewhere does not hide a unit", () => {
  const [old, next] = ["s", "ms"].map((name) => closed({ a: S, t: unit(name) }));
  expect(proveUpgrade(old, [at("call", "/a", { upgrade: (a) => a })], next).cause).toBe("unit");
});
