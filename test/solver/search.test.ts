import { expect, test } from "vitest";
import { checkInclusion } from "../../src/compat/inclusion.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { Solver } from "../../src/solver/solver.js";
import { expectEmpty, expectInside, times, witnessOf } from "../support/schemas.js";

function stepsFor(writer, reader) {
  const [written, read] = [compileSchema(writer), compileSchema(reader)];
  const solver = new Solver([written, read]);
  expect(solver.solve([written], [read])).toEqual({ status: "empty" });
  return solver.steps;
}

/** More pigeons than holes: unsatisfiable, and exponential for any search of this kind. */
function pigeonholes(holes) {
  const seated = times(holes + 1, (pigeon) => ({
    anyOf: times(holes, (hole) => ({ required: [`${pigeon} ${hole}`] })),
  }));
  const apart = (hole, a) => times(a, (b) => ({ not: { required: [`${a} ${hole}`, `${b} ${hole}`] } }));
  return {
    type: "object",
    allOf: [...seated, ...times(holes, (hole) => times(holes + 1, (a) => apart(hole, a))).flat(2)],
  };
}

test("a schema that needs an endless document is empty", () => {
  expectEmpty({ type: "object", required: ["next"], properties: { next: { $ref: "#" } } });
});

test("an empty that leaned on a failed assumption is not kept", () => {
  const holding = (name) => ({ type: "array", minItems: 1, items: { $ref: `#/$defs/${name}` } });
  const $defs = { a: { anyOf: [holding("b"), { type: "array", maxItems: 0 }] }, b: holding("a") };
  const properties = { a: { $ref: "#/$defs/a" }, b: { $ref: "#/$defs/b" } };
  expect(witnessOf({ type: "object", required: ["a", "b"], properties, $defs })).toEqual({ a: [], b: [[]] });
});

test("a proof follows a ring of definitions longer than the call stack", () => {
  const ring = (last) => ({
    $ref: "#/$defs/0",
    $defs: {
      ...times(2000, (i) => ({ maximum: i === 1999 ? last : 1, items: { $ref: `#/$defs/${(i + 1) % 2000}` } })),
    },
  });
  expectInside(ring(1), ring(2));
});

test("the steps grow in proportion to a discriminated union", () => {
  const branch = (i, slack) => ({
    type: "object",
    required: ["kind"],
    properties: { kind: { const: i }, size: { maximum: i + slack } },
  });
  const steps = (width) =>
    stepsFor({ oneOf: times(width, (i) => branch(i, 0)) }, { oneOf: times(width, (i) => branch(i, 1)) });
  expect(steps(2100)).toBeLessThan(11 * steps(210));
});

test("an edit to one of many overlapping branches is not tried against each pair of them", () => {
  const branch = (i, required = []) => ({
    additionalProperties: false,
    properties: { kind: { const: i }, id: { type: "string" }, [`field${i}`]: { type: "string" } },
    required,
  });
  const union = (width, required) => ({
    type: "object",
    oneOf: [...times(width, (i) => branch(i)), branch(-1, required)],
  });
  expect(stepsFor(union(150, ["id"]), union(150, []))).toBeLessThan(150_000);
});

test("choices that have no part in a conflict are not multiplied out", () => {
  const choices = times(40, (i) => ({ anyOf: [{ required: [`a${i}`] }, { required: [`b${i}`] }] }));
  const limits = (maximum) => ({ properties: { x: { maximum }, y: { maximum }, z: { maximum } } });
  expect(stepsFor({ allOf: [...choices, limits(1)] }, limits(2))).toBeLessThan(100_000);
});

test("overlapping branches that are only spelt differently are matched", () => {
  const union = (nullable) => ({
    oneOf: times(20, (i) => ({
      properties: { kind: { const: i }, [`a${i}`]: nullable, [`b${i}`]: nullable, shared: nullable },
    })),
  });
  expectInside(union({ type: ["string", "null"] }), union({ anyOf: [{ type: "string" }, { type: "null" }] }));
});

test("a spent budget names a keyword, and is not remembered as a proof", () => {
  const schema = compileSchema(pigeonholes(3));
  const solver = new Solver([schema]);
  expect(solver.solve([schema], [], 1500)).toMatchObject({
    status: "unknown",
    reason: expect.stringMatching(/^"\w+" at schema#\/allOf\/\d+.*not decided in 1500 steps/),
  });
  expect(solver.solve([schema], [], 1600).status).toBe("unknown");
  expect(solver.solve([schema]).status).toBe("empty");
});

test("a witness too large to write is unknown, and hides no other", () => {
  const bounded = { type: "array", maxItems: 2 ** 31 };
  expect(checkInclusion({ type: "array" }, bounded)).toMatchObject({
    reason: expect.stringMatching(/"maxItems".*too large/),
  });
  expect(witnessOf({ type: "array" }, { ...bounded, items: { type: "number" } })).toEqual(["a"]);
});

test("a back-reference cancels against itself and is otherwise only tested", () => {
  const doubled = { type: "string", pattern: "^(a+)b\\1$" };
  expectInside({ ...doubled, maxLength: 5 }, doubled);
  expect(witnessOf(doubled, { maxLength: 2 })).toBe("aba");
  expect(checkInclusion(doubled, { pattern: "^(a+)b\\1c?$" }).verdict).toBe("unknown");
});

test("a witness uses each property's own examples where it stays a witness", () => {
  const properties = {
    city: { type: "string", examples: ["Oslo"] },
    unit: { type: "string", default: "km" },
    size: { type: "integer", examples: [3, 40] },
  };
  const writer = { type: "object", required: ["city", "unit", "size"], properties };
  expect(witnessOf(writer, { properties: { size: { maximum: 10 } } })).toEqual({ city: "Oslo", unit: "km", size: 40 });
});

test("a witness shares nothing with the schema", () => {
  const writer = { const: { a: [] } };
  witnessOf(writer).a.push(1);
  expect(writer).toEqual({ const: { a: [] } });
});
