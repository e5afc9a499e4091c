import { expect, test } from "vitest";
import { z } from "zod4";
import { Decimal } from "../../src/json/decimal.js";
import { FORMATS } from "../../src/schema/formats/index.js";
import { SchemaMaker } from "../differential/schemas.js";
import { UNIVERSES } from "../differential/universe.js";
import { inAllForms } from "../support/forms.js";
import { Random } from "../support/random.js";
import { times } from "../support/schemas.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 26);
const LONG = 600_000;

/** Reads each case's texts in all three forms, and gives the codes of the results, which must be the same throughout. */
async function codesOf(cases: { schema: unknown; texts: string[] }[]) {
  const contracts = await inAllForms(
    cases.map(({ schema }, index) => ({ type: `t${index}`, normalized: schema, versions: { 1: { schema } } })),
  );
  return cases.map(({ schema, texts }, index) =>
    texts.map((text) => {
      const [first, ...others] = Object.values(contracts[index]).map((each) => each.normalize(text, { version: "1" }));
      const isSame = others.every((other) => JSON.stringify(other) === JSON.stringify(first));
      if (!isSame) expect(others, `${JSON.stringify(schema)} on ${text.slice(0, 200)}`).toEqual([first, first]);
      return first.code ?? "ok";
    }),
  );
}

const EDITS = ["", '"', "\\", ",", ":", "[", "}", " ", "0", "e400", "9007199254740993", ',"a":1', "é"];

function edited(random: Random, text: string): string {
  const at = random.below(text.length + 1);
  return text.slice(0, at) + random.pick(EDITS) + text.slice(at + random.below(2));
}

test("random schemas give the same result in all forms, on right and on spoilt texts", { timeout: LONG }, async () => {
  const cases = times(RUNS, (seed) => {
    const random = new Random(seed + 1);
    const theme = random.pick(["number", "string", "array", "object", "object"]);
    const schema = new SchemaMaker(random, random.pick(["draft-04", "draft-07", "2019-09", "2020-12"]), theme).root();
    const texts = random.some(UNIVERSES[theme], 30).map(({ value }) => JSON.stringify(value, null, random.below(2)));
    return { schema, texts: [...texts, ...texts.map((text) => edited(random, text))] };
  });
  const codes = new Set((await codesOf(cases)).flat());
  expect([...codes]).toEqual(expect.arrayContaining(["ok", "invalid_payload", "invalid_json", "duplicate_key"]));
});

const HOSTILE = [
  ...["__proto__", "constructor", "toString", "", "0", "exports", "this", "a/b~", "\ud800", "😀"],
  ...['"', "'", "`", "\\", "\n", "\r", "\u2028", "\0", "*/", "//", "</script>", "$&", "$", "{", "}", ");throw 1;("],
];

test("a schema's text stays text in generated and compiled code", { timeout: LONG }, async () => {
  const cases = times(RUNS, (seed) => {
    const random = new Random(seed + 1);
    const name = () => random.list(1, 3, () => random.pick(HOSTILE)).join("");
    const [a, b, c] = [HOSTILE[seed % HOSTILE.length], `b${name()}`, `${name()}c`];
    const pattern = `^${c.toWellFormed().replace(/[$()*+./?[\\\]^{|}]/g, "\\$&")}$`;
    const branch = (tag) => ({ properties: { [a]: { const: tag } }, required: [a] });
    const schema = {
      title: name(),
      properties: { [b]: { enum: [c, { [a]: c }] }, list: { items: { enum: [a, b] } } },
      patternProperties: { [pattern]: { pattern } },
      dependentRequired: { [b]: [a] },
      oneOf: [branch(b), branch(c)],
      unevaluatedProperties: false,
    };
    const right = { [a]: b, [b]: { [a]: c }, list: [a, b], [c.toWellFormed()]: c.toWellFormed() };
    const wrong = [{ ...right, [a]: a }, { ...right, [b]: b }, { ...right, list: [c] }, { [b]: c }];
    return { schema, texts: [right, ...wrong].map((value) => JSON.stringify(value)) };
  });
  expect(await codesOf(cases)).toEqual(cases.map(() => ["ok", ...times(4, () => "invalid_payload")]));
});

test("patterns, formats and exact bounds are the same without their parsers", async () => {
  const random = new Random(1);
  const spoilt = (text) => [text, ...times(12, () => edited(random, text))];
  const strings = (texts) => texts.map((text) => JSON.stringify(text));
  const long = "a".repeat(101_000);
  const cases = [
    ...[...FORMATS].map(([format, { examples }]) => ({ schema: { format }, texts: strings(examples.flatMap(spoilt)) })),
    ...["^(a+)+$", "^a{3,200000}$", "(?<!b)a$", "^(a)a*\\1$", "^\\p{L}+$", "a[ab]{20}$|^a"].map((pattern) => ({
      schema: { pattern },
      texts: strings(["aaa", "!", "ba", "😀", long, `${long}!`]),
    })),
    { schema: { exclusiveMinimum: Decimal.parse("0.09999999999999999999") }, texts: ["0.1", "0.09"] },
  ];
  const codes = await codesOf(cases);
  expect(codes.map(([first]) => first)).toEqual(cases.map(() => "ok"));
  expect(codes.filter((each) => each.includes("invalid_payload")).length).toBeGreaterThan(cases.length - 4);
});

test("upgraders, operations, ranges and models work as they do uncompiled", async () => {
  const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
  const [number, string] = [{ type: "number" }, { type: "string" }];
  const Model = z.object({ at: z.string().transform((text) => text.length), n: z.number().default(1) });
  const move = { op: "move", from: "/a", to: "/b" };
  const [steps, models] = await inAllForms([
    {
      type: "steps",
      accepts: "^3.0.0",
      normalized: object({ b: number }),
      versions: {
        "1.0.0": { schema: object({ a: string }), to: "2.0.0", upgrade: ({ a }) => ({ a: Number(a) || a }) },
        "2.0.0": {
          schema: object({ a: number }),
          upgrade: [
            move,
            { op: "refuse", path: "/b", unless: { not: { type: "number", maximum: 0 } }, reason: "No debts" },
          ],
        },
        "3.0.0": { schema: object({ b: number }) },
      },
    },
    { type: "models", normalized: Model, versions: { 1: { schema: Model } } },
  ]);
  const answers = (form) => [
    ...[
      ["1.0.0", { a: "1" }],
      ["1.0.0", { a: "x" }],
      ["2.0.0", { a: -1 }],
      ["3.1.0", { b: 1 }],
      ["4.0.0", { b: 1 }],
    ].map(([version, payload]) => steps[form].normalize(payload, { version })),
    steps[form].emit("2.0.0", { b: 1 }),
    models[form].normalize('{"at":"abc"}', { version: "1" }),
    models[form].normalize('{"at":1}', { version: "1" }),
    models[form].emit("1", { at: 3, n: 1 }),
    steps[form]["~standard"].jsonSchema.input({ target: "draft-07" }),
  ];
  expect(answers("compiled")).toEqual(answers("evaluated"));
  expect(
    answers("compiled")
      .slice(0, -1)
      .map(({ code, value }) => code ?? value),
  ).toEqual([
    { b: 1 },
    "invalid_upgrade",
    "refused",
    { b: 1 },
    "unsupported_version",
    { type: "steps", schemaVersion: "2.0.0", payload: { a: 1 } },
    { at: 3, n: 1 },
    "invalid_payload",
    "no_downgrader",
  ]);
});
