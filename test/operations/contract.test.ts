import { expect, test, vi } from "vitest";
import { defineContract } from "../../src/index.js";

const closed = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const v1 = closed({ owner: { type: "string" } });
const v2 = closed({ owners: { type: "array" } });
const v3 = closed({ people: { type: "array" }, done: { type: "boolean" } });
const toV2 = [
  { op: "wrap", path: "/owner" },
  { op: "move", from: "/owner", to: "/owners" },
];
const toV3 = [
  { op: "move", from: "/owners", to: "/people" },
  { op: "add", path: "/done", value: false },
];
const task = (first = {}, second = {}) =>
  defineContract({
    type: "task",
    normalized: v3,
    versions: {
      1: { schema: v1, to: "2", upgrade: toV2, ...first },
      2: { schema: v2, to: "3", upgrade: toV3, ...second },
      3: { schema: v3 },
    },
  });
const OPS = { people: ["ops"], done: false };

test("operations upgrade, and their downgraders chain", () => {
  expect(task().normalize({ owner: "ops" }, { version: "1" }).value).toEqual(OPS);
  expect(task().emit("1", OPS).payload).toEqual({ owner: "ops" });
  expect(task().convert({ owners: ["ops"] }, "2", "1").value).toEqual({ owner: "ops" });
});

test.each([
  [{ people: ["a", "b"], done: false }, "/people"],
  [{ people: [7], done: false }, "/people/0"],
  [{ people: ["a"], done: true }, "/done"],
])("emit refuses %j and names the place in it", (value, path) => {
  expect(task().emit("1", value)).toMatchObject({ code: "refused", fault: "input", issues: [{ path }] });
});

test("a function downgrades from the version that `from` names", () => {
  const contract = task({ from: "2", downgrade: ({ owners }) => ({ owner: owners.join() }) });
  expect(contract.emit("1", { people: ["a", "b"], done: false }).payload).toEqual({ owner: "a,b" });
  expect(task({ from: "2", downgrade: () => ({}) }).emit("1", OPS).code).toBe("invalid_downgrade");
});

test("a function with no downgrader cuts the way back", () => {
  const upgrade = ({ owners }) => ({ people: owners, done: false });
  expect(task({}, { upgrade }).emit("1", OPS).code).toBe("no_downgrader");
  expect(task({}, { upgrade: [{ op: "call", path: "", upgrade }] }).emit("1", OPS).code).toBe("no_downgrader");
  expect(() => task({ from: "2", downgrade: () => ({}) }, { upgrade })).toThrow('which has no "downgrade" itself');
});

test("a condition may name a part of the new schema", () => {
  const next = { $id: "https://example.com/n", items: { $ref: "#/$defs/id" }, $defs: { id: { maxLength: 2 } } };
  const upgrade = [{ op: "refuse", path: "/*", unless: { $ref: "new#/items" }, reason: "Too long" }];
  const contract = defineContract({ type: "ids", normalized: next, versions: { 1: { schema: true, upgrade } } });
  expect(contract.normalize(["ab"], { version: "1" }).value).toEqual(["ab"]);
  expect(contract.normalize(["ab", "abc"], { version: "1" }).issues).toEqual([
    { path: "/1", code: "refused", message: "Too long" },
  ]);
});

test.each([
  [{ upgrade: {} }, '"upgrade" in version 1 must be a list of operations'],
  [{ upgrade: [{ op: "todo", path: "/a", question: "Which?" }] }, 'Contract "task": "upgrade" in version 1 is not fin'],
  [{ from: "2" }, 'needs a "downgrade"'],
  [{ from: "1", downgrade: () => ({}) }, "is downgraded from 1, which is not later"],
])("%j cannot be defined", (settings, message) => {
  expect(() => task(settings)).toThrow(message);
});

test("operations run where code generation is forbidden", () => {
  const { upgrade } = task().versions[0];
  const forbidden = vi.fn(function forbid() {
    throw new EvalError("Code generation from strings disallowed");
  });
  vi.stubGlobal("Function", forbidden);
  const results = Array.from({ length: 200 }, () => upgrade({ owner: "ops" }));
  vi.unstubAllGlobals();
  expect(results.at(-1)).toEqual({ owners: ["ops"] });
  expect(forbidden).toHaveBeenCalledOnce();
});
