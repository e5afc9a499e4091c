import { expect, test } from "vitest";
import { unchecked } from "../../src/json/parse/decoded.js";
import { PARSE_LIMITS } from "../../src/json/parse.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { Validator } from "../../src/validate/validator.js";
import { Random } from "../support/random.js";
import { times } from "../support/schemas.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 18);
const NAMES = [..."abcdefgh"];

/** A schema, and a maker of values that fit it but for a few faults. */
function nested(random: Random, depth: number): [schema: object, make: () => unknown] {
  if (depth === 0) return [{ type: "integer", minimum: 0 }, () => (random.oneIn(12) ? random.pick([-1, "x"]) : 1)];
  const [schema, make] = nested(random, depth - 1);
  if (random.oneIn(4)) return [{ type: "array", items: schema, maxItems: 2 }, () => random.list(0, 3, make)];
  if (random.oneIn(5)) return [{ [random.pick(["allOf", "anyOf"])]: [schema, { type: ["object", "array"] }] }, make];
  const names = NAMES.slice(0, random.pick([0, 2, 3, 8]));
  const object = {
    properties: Object.fromEntries(names.map((name) => [name, schema])),
    required: names.toReversed().slice(random.pick([0, 0, 1])),
    ...random.pick([{}, { additionalProperties: schema }, { unevaluatedProperties: false }]),
  };
  const keys = () => [...names, "y", "z"].filter(() => !random.oneIn(8)).map((key) => [random.below(9), key]);
  return [
    object,
    () =>
      Object.fromEntries(
        keys()
          .sort()
          .map(([, key]) => [key, make()]),
      ),
  ];
}

test("an explanation that starts where validation stopped finds the same issues", () => {
  let headStarts = 0;
  times(RUNS, (seed) => {
    const random = new Random(seed + 1);
    const [schema, make] = nested(random, 1 + (seed % 3));
    const node = compileSchema(schema, {}, "nested");
    for (const validator of [new Validator(node, 0), new Validator(node, Number.POSITIVE_INFINITY)]) {
      for (const value of times(8, make)) {
        for (const decoded of [unchecked(value), { ...unchecked(value), checkedDepth: 3 }]) {
          const stop = validator.stopIn(decoded, [], value, PARSE_LIMITS);
          if (stop?.at) headStarts++;
          expect(stop ? validator.diagnose(value, 20, undefined, stop).issues : []).toEqual(validator.issues(value));
        }
      }
    }
  });
  expect(headStarts).toBeGreaterThan(RUNS);
});

test("generated code matches patterns of a fixed width as a regular expression does", () => {
  const patterns = [
    "^[A-C]{2}-\\d$",
    "^$",
    "^a",
    "a$",
    "^(ab|ba)$",
    "^a.$",
    "^(?!aa)[ab]{2}$",
    "^ab?$",
    "^[^é]$",
    "^\\s$",
  ];
  const texts = [
    "",
    "a",
    "b",
    "aa",
    "ab",
    "ba",
    "bb",
    "aé",
    "a😀",
    "ab\n",
    "AC-0",
    "AD-0",
    "AC-:",
    "AC-00",
    "\xa0",
    " ",
  ];
  for (const pattern of patterns) {
    const validator = new Validator(compileSchema({ items: { pattern } }, {}, pattern), 0);
    const expected = texts.filter((text) => new RegExp(pattern, "u").test(text));
    expect(
      texts.filter((text) => validator.test([text, 7])),
      pattern,
    ).toEqual(expected);
  }
});
