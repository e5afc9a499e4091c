import { expect, test } from "vitest";
import { compare } from "../../src/compat/index.js";
import { SchemaMaker } from "../differential/schemas.js";
import { oracleFor } from "../support/hyperjump.js";
import { Random } from "../support/random.js";

test("the rules between them name a break of any keyword", () => {
  for (let seed = 0; seed < 250; seed++) {
    const random = new Random(seed);
    const maker = new SchemaMaker(random, "2020-12", random.pick(["number", "string", "array", "object", "object"]));
    const old = maker.root();
    const rules = compare(old, maker.edit(old)).changes.map(({ rule }) => rule);
    expect(rules, `seed ${seed}`).not.toContain("schema-changed");
  }
});

/** Open records under every combinator. With `withNew`, some of them gain the property `n`, which no writer declares. */
function recordSchema(seed, withNew) {
  const random = new Random(seed);
  const leaf = () => random.pick([{ type: "integer" }, { const: 0 }, { const: "x" }, { $ref: "#" }]);
  const make = (depth) => {
    const record = {
      properties: { [random.pick(["a", "b"])]: depth > 0 && random.oneIn(2) ? make(depth - 1) : leaf() },
      required: [],
    };
    if (random.oneIn(3)) record.required.push(random.pick(["a", "b"]));
    const [gains, needs] = [random.oneIn(3), random.oneIn(6)];
    if (gains && withNew) record.properties.n = { type: "integer" };
    if (gains && needs && withNew) record.required.push("n");
    if (depth === 0) return record;
    const [first, second] = [make(depth - 1), make(depth - 1)];
    const extras = [
      {},
      { not: first },
      { if: first, then: second },
      { additionalProperties: first },
      { patternProperties: { "^[ab]$": first }, additionalProperties: random.oneIn(2) || second },
      { dependentSchemas: { a: first } },
      {
        anyOf: [first, second].map((branch, tag) => ({
          allOf: [branch, { properties: { a: { const: [0, "x"][tag] } } }],
        })),
      },
      ...["oneOf", "anyOf", "allOf"].map((keyword) => ({ [keyword]: [first, second] })),
    ];
    return { ...record, ...random.pick(extras) };
  };
  return make(2);
}

test("conditional holds for every document without the new name, under every combinator, patterns and recursion", async () => {
  const objects = (values) =>
    [undefined, ...values].flatMap((a) => [undefined, ...values].map((b) => JSON.parse(JSON.stringify({ a, b }))));
  const documents = objects([0, "x", ...objects([0, "x"])]);
  const verdicts = [];
  for (let seed = 0; seed < 100; seed++) {
    const [old, next] = [recordSchema(seed, false), recordSchema(seed, true)];
    const { backward } = compare(old, next);
    verdicts.push(backward.verdict);
    if (backward.verdict !== "conditional") continue;
    const [writes, reads] = [await oracleFor(old), await oracleFor(next)];
    expect([writes(backward.witness), reads(backward.witness)], `seed ${seed}`).toEqual([true, false]);
    expect(
      documents.filter((document) => writes(document) && !reads(document)),
      `seed ${seed}`,
    ).toEqual([]);
  }
  for (const verdict of ["conditional", "breaking"])
    expect(verdicts.filter((each) => each === verdict).length).toBeGreaterThan(10);
});
