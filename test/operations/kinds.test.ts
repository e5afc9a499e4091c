import { describe, expect, test } from "vitest";
import { Decimal } from "../../src/json/decimal.js";
import { checkOperations } from "../../src/operations/check.js";
import { interpreter } from "../../src/operations/standard-interpreter.js";

const frozen = (value) => {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
};
const noConditions = () => expect.unreachable();
const up = (operations, value) => interpreter.upgrader(operations, noConditions)(frozen(value));
const down = (operations, value) => interpreter.downgrader(operations, noConditions)(frozen(value));
const refusal = (path) => expect.objectContaining({ name: "Refusal", path });
const move = (from, to, rest = {}) => ({ op: "move", from, to, ...rest });
const at = (op, path, rest = {}) => ({ op, path, ...rest });
const map = (values, reason = undefined) => at("map", "/*", { values: Object.entries(values), reason });

describe("there and back", () => {
  test.each([
    [[move("/l/*/a", "/l/*/b")], { l: [{ a: 1, z: 2 }, {}, 3] }, { l: [{ b: 1, z: 2 }, {}, 3] }],
    [[move("/a", "/x/y/a"), move("/b", "/x/b")], { a: null, b: 2 }, { x: { y: { a: null }, b: 2 } }],
    [[move("/x/a", "/a")], { x: { a: 1, b: 2 } }, { x: { b: 2 }, a: 1 }],
    [[move("/x/a", "/a", { keep: ["/x"] })], { x: { a: 1 } }, { x: {}, a: 1 }],
    [[move("/*", "/*/text")], ["a", null], [{ text: "a" }, { text: null }]],
    [[move("/x/a", "/x")], { x: { a: { b: 1 } } }, { x: { b: 1 } }],
    [[move("/toString", "/constructor")], { a: 1 }, { a: 1 }],
    [[move("/a", "/__proto__/b")], { a: 1 }, JSON.parse('{"__proto__":{"b":1}}')],
    [[move("/__proto__", "/a~1b")], JSON.parse('{"__proto__":{"b":1}}'), { "a/b": { b: 1 } }],
    [[at("add", "/*/p", { value: [] })], [{}, { p: 1 }, 2], [{ p: [] }, { p: 1 }, 2]],
    [[at("omit", "/*/p", { value: null })], [{ p: null }, { p: 1 }], [{}, { p: 1 }]],
    [[at("remove", "/p", { reason: "Unused", restore: 0 })], { p: 0 }, {}],
    [[map({ a: "b", b: "a" })], ["a", "b", "c"], ["b", "a", "c"]],
    [[at("map", "/0", { values: [[{ a: 1, b: 2 }, 0]] })], [{ b: 2, a: 1 }, 1], [0, 1]],
    [[at("scale", "/*", { by: 1000 })], [1.005, 2, 1e20, null], [1005, 2000, 1e23, null]],
    [[at("scale", "/*", { by: 1, per: 60 })], [90, 0.6], [1.5, 0.01]],
    [[at("scale", "", { by: 0.1 })], 3, 0.3],
    [[at("wrap", "/*", { empty: null })], ["a", null, []], [["a"], [], [[]]]],
    [[at("stringify", "/*")], [-1.5, 1e21, 1e-7], ["-1.5", "1000000000000000000000", "0.0000001"]],
    [[at("entries", "", { key: "k", value: "v" })], JSON.parse('{"__proto__":1}'), [{ k: "__proto__", v: 1 }]],
    [[at("entries", "", { key: "id" })], { a: { n: 1 } }, [{ id: "a", n: 1 }]],
    [
      [at("case", "/*", { where: { kind: "card" }, operations: [move("/n", "/number")] })],
      [{ kind: "card", n: 1 }, { n: 2 }],
      [{ kind: "card", number: 1 }, { n: 2 }],
    ],
    [
      [at("recurse", "", { through: ["/kids/*"], operations: [move("/kids", "/children")] })],
      { kids: [{ kids: [{}] }] },
      { children: [{ children: [{}] }] },
    ],
    [[at("call", "/a", { upgrade: (n) => n + 1, downgrade: (n) => n - 1 })], { a: 1 }, { a: 2 }],
  ])("%j", (operations, before, after) => {
    checkOperations("the list", operations);
    expect(JSON.stringify(up(operations, before))).toBe(JSON.stringify(after));
    expect(down(operations, after)).toEqual(before);
  });
});

test.each([
  [[move("/*/a", "/*/b")], [{}, { a: 1, b: 2 }], "/1/b"],
  [[move("/a", "/b")], { b: null }, "/b"],
  [[move("/a", "/x/a")], { a: 1, x: [] }, "/x"],
  [[move("/x/a", "/x")], { x: { a: 1, b: 2 } }, "/x/b"],
  [[move("/a", "/b"), at("parse", "/b/*")], { a: ["1", "01"] }, "/a/1"],
  [[at("scale", "/a", { by: 1, per: 3 })], { a: 1 }, "/a"],
  [[at("scale", "", { by: 3 })], 2 ** 53 - 1, ""],
  [[at("entries", "", { key: "id" })], { a: { id: 1 } }, "/a/id"],
  [[at("reserve", "/a")], { a: 0 }, "/a"],
])("%j refuses %j", (operations, value, path) => {
  expect(() => up(operations, value)).toThrow(refusal(path));
});

test.each([
  [[at("wrap", "/a"), move("/a", "/b")], { b: [1, 2] }, "/b"],
  [[at("wrap", "/a", { empty: null })], { a: [null] }, "/a/0"],
  [[map({ a: "b" })], ["b", "a"], "/1"],
  [[at("add", "/a", { value: 1 })], {}, "/a"],
  [[at("remove", "/a", { reason: "Unused" })], { a: 1 }, "/a"],
  [[at("entries", "", { key: "k" })], [{ k: "a" }, { k: "a" }], "/1/k"],
])("%j has no way back for %j", (operations, value, path) => {
  expect(() => down(operations, value)).toThrow(refusal(path));
});

test("a value that others were merged into goes back as itself", () => {
  expect(down([map({ low: "medium" }, "Low is gone")], ["medium"])).toEqual(["medium"]);
  expect(down([map({ a: "X", b: "X", c: "C" }, "One now")], ["X", "C"])).toEqual(["X", "c"]);
});

test("each document gets its own copy of an added value", () => {
  const [a, b] = up([at("add", "/*/p", { value: [] })], [{}, {}]);
  expect(a.p).not.toBe(b.p);
});

test("numbers beyond a double are carried and scaled exactly", () => {
  const big = Decimal.parse("9007199254740993");
  const { b, c } = up([move("/a", "/b"), at("scale", "/c", { by: 1000 })], { a: big, c: big });
  expect([String(b), String(c)]).toEqual(["9007199254740993", "9007199254740993000"]);
});

test.each([
  [[null], "operation 1 of it must be an object"],
  [[{ op: "rename" }], 'needs an "op" that is one of move, add'],
  [[move("a", "/b")], '(move) needs "from" to be a JSON Pointer'],
  [[move("/l/*/a", "/a")], 'may have "*" only in the start'],
  [[at("remove", "/a")], 'needs "reason"'],
  [[at("add", "/*", { value: 1 })], "ends in a key"],
  [[at("add", "/a", { value: new Date(0) })], "a JSON value"],
  [[at("scale", "/a", { factor: 2 })], 'has no field "factor"; its fields are path, by, per, reason'],
  [[at("case", "", { where: {}, operations: [at("wrap", "a")] })], "operation 1 of operation 1 of it (wrap)"],
  [[at("recurse", "", { through: ["/*", "/a/b"], operations: [] })], "one value twice"],
  [[at("case", "/x", { operations: [at("todo", "/a", { question: "What fills it?" })] })], "/x/a: What fills it?"],
])("%j is not accepted", (operations, message) => {
  expect(() => checkOperations("it", operations)).toThrow(message);
});

test("a stray value in the way of a move is refused in words that its sender can act on", () => {
  const move = [{ op: "move", from: "/a", to: "/b/c" }];
  expect(() => up(move, { a: 1, b: { c: 2 } })).toThrow("This key is not allowed in this version.");
  expect(() => up(move, { a: 1, b: 2 })).toThrow("must be an object or be left out");
});
