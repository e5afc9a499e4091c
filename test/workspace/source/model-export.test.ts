import { expect, test } from "vitest";
import { z } from "zod4";
import { exportOfModel } from "../../../src/workspace/source/model-export.js";

const marks = (body) => exportOfModel(z.any().refine(new Function(body)()), "model")["x-refinements"];

test.each([
  ["const a = 1; return (x) => x > a", "const a2 = 1; return (x2) =>\n  x2 > a2 /* why */"],
  ["const a = 1; return (x) => x({ a })", "const a2 = 1; return (x) => x({ a: a2 })"],
  ["return ({ id }) => id", "return ({ id: id2 }) => id2"],
  ["const total = 1; (() => total); return (x) => x.total", "return (x) => x.total"],
])("names do not count: %s", (one, other) => {
  expect(marks(one)).toEqual(marks(other));
});

test.each([
  ["const a = 1; return (x) => x > a", "const a = 2; return (x) => x > a"],
  ["return ({ line1 }) => line1", "return ({ line2 }) => line2"],
  ["return (x) => isNaN(x)", "return (x) => isFinite(x)"],
  ["return (x) => x === 'a b'", "return (x) => x === 'a  b'"],
  ["const a = 1, b = 2; return (x) => a < x && x < b", "const a = 1, b = 2; return (x) => b < x && x < a"],
  ["const a = 1; return { test(x) { return x > a } }.test", "const a = 2; return { test(x) { return x > a } }.test"],
  ["return ((a, x) => x > a).bind(null, 1)", "return ((a, x) => x > a).bind(null, 2)"],
])("all else does: %s", (one, other) => {
  expect(marks(one)).not.toEqual(marks(other));
});
