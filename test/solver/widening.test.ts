import { expect, test } from "vitest";
import { DRAFT_NAMES } from "../../src/schema/dialects.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { Solver } from "../../src/solver/solver.js";
import { isWidening } from "../../src/solver/widening.js";
import { SchemaMaker } from "../differential/schemas.js";
import { Random } from "../support/random.js";

const string = { type: "string" };
const list = (next) => ({ properties: { next: { $ref: "#" }, ...next } });

test.each([
  ["a looser bound", { maximum: 1 }, { maximum: 2 }],
  ["a further value", { enum: ["a"] }, { enum: ["b", "a"] }],
  ["a new member of a closed object", { additionalProperties: false }, { properties: { a: string } }],
  [
    "a member that is left to the rest",
    { properties: { a: string }, additionalProperties: false },
    { additionalProperties: string },
  ],
  ["a further branch", { anyOf: [string] }, { anyOf: [string, {}] }],
  ["a dropped member of a recursive schema", list({ a: string }), list({})],
])("%s is a widening, and undoing it is none", (_, narrow, wide) => {
  const [old, next] = [compileSchema(narrow), compileSchema(wide)];
  expect([isWidening(old, next), isWidening(next, old)]).toEqual([true, false]);
});

test("the search finds no value that a widening loses", () => {
  const families = Number(process.env.WIDENING_RUNS ?? 100);
  let widenings = 0;
  for (let seed = 1; seed <= families; seed++) {
    const random = new Random(seed);
    const maker = new SchemaMaker(
      random,
      random.pick(DRAFT_NAMES),
      random.pick(["number", "string", "array", "object", "object"]),
    );
    const schemas = [maker.root()];
    while (schemas.length < 6) schemas.push(maker.edit(random.pick(schemas)));
    const nodes = schemas.map((schema) => compileSchema(schema));
    const solver = new Solver(nodes, { budget: 200_000 });
    for (const writer of nodes) {
      for (const reader of nodes.filter((node) => !solver.same(writer, node) && isWidening(writer, node))) {
        widenings++;
        expect(solver.solve([writer], [reader]).status, `seed ${seed}`).not.toBe("found");
      }
    }
  }
  expect(widenings).toBeGreaterThan(families);
});
