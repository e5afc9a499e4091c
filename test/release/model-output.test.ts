import { expect, test } from "vitest";
import { z } from "zod4";
import { stepOf } from "../../src/compat/upgrade/step.js";
import { withOldOutput } from "../../src/release/upgrade/model-output.js";
import { exportOfModel } from "../../src/workspace/source/model-export.js";

const completed = (old, next, operations = []) =>
  withOldOutput(stepOf(exportOfModel(old, "old"), exportOfModel(next, "new"), {}), { operations, questions: [] });
const count = (value) => z.int().default(value);
const move = { op: "move", from: "/lines/*/a", to: "/lines/*/b" };
const lines = (shape) => z.object({ lines: z.array(z.object(shape)) });

test("a default is filled in where the new model has another", () => {
  expect(completed(lines({ a: count(1) }), lines({ b: count(1) }), [move]).operations).toEqual([move]);
  expect(completed(lines({ a: count(1) }), lines({ b: count(2) }), [move])).toEqual({
    operations: [{ op: "add", path: "/lines/*/a", value: 1 }, move],
    questions: [],
  });
});

test("a default is filled in only where a map converts it", () => {
  const model = z.object({ size: count(1) });
  const first = (from) => completed(model, model, [{ op: "map", path: "/size", values: [[from, 5]] }]).operations[0].op;
  expect([first(1), first(2)]).toEqual(["add", "map"]);
});

const tree = (size) => {
  const Tree = z.object({ size, children: z.lazy(() => z.array(Tree)) });
  return Tree;
};
const union = (size) => z.union([z.object({ kind: z.literal("a"), size }), z.object({ kind: z.literal("b") })]);
const flat = (size) => z.object({ size });

test.each([
  ["a default in a recursive model", tree(count(1)), tree(count(2))],
  ["a default in a union", union(count(1)), union(count(2))],
  ["a transform", flat(z.int().transform((size) => size * 100)), flat(z.int())],
  ["a computed default", flat(count(() => Date.now())), flat(z.int().optional())],
])("%s that the new model lacks is a question", (_, old, next) => {
  expect(completed(old, next)).toMatchObject({ operations: [], questions: [{ path: "/size" }] });
  expect(completed(old, old)).toEqual({ operations: [], questions: [] });
});

test("a transform is no question where every answer to an open one keeps or drops the value", () => {
  const [old, next] = [{ a: z.string().trim() }, { b: z.string().trim(), c: z.string() }].map((it) =>
    exportOfModel(z.object(it), "model"),
  );
  const asked = (...answers) => {
    const questions = [{ path: "/a", answers: answers.map((operation) => ({ operations: [operation] })) }];
    return withOldOutput(stepOf(old, next, {}), { operations: [], questions }).questions.length;
  };
  const moved = (to) => ({ op: "move", from: "/a", to });
  expect(asked(moved("/b"), { op: "remove", path: "/a" })).toBe(1);
  expect(asked(moved("/b"), moved("/c"))).toBe(2);
});
