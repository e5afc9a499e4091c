import { expect, test } from "vitest";
import { createRegistry, defineContract } from "../../src/index.js";
import { decode, isChecked } from "../../src/json/parse/decode.js";
import { LearningParser } from "../../src/json/parse/learned/parser.js";
import { PARSE_LIMITS } from "../../src/json/parse.js";
import { times } from "../support/schemas.js";
import { artifact, person } from "./people.js";

const LONG = "a".repeat(2 ** 16);

test("a parser takes over after enough text, and reads what it has not learned too", () => {
  const parser = new LearningParser();
  const read = (value) => decode(JSON.stringify(value), PARSE_LIMITS, parser);
  const members = (count) => Object.fromEntries(times(count, (index) => [`k${index}`, { k: index }]));
  const tree = { name: "a", children: [{ name: "b", children: [{ name: "c", children: [] }] }] };
  const lesson = { long: LONG, wide: members(50), map: members(200), tree, '"];throw 1;//': 1 };
  expect(isChecked(read(lesson), PARSE_LIMITS)).toBe(false);
  for (const value of [{ wide: members(70), map: members(3), tree: [tree] }, { é: ["😀\n", -1.5e-7] }, lesson]) {
    const decoded = read(value);
    expect([isChecked(decoded, PARSE_LIMITS), JSON.stringify(decoded.value) === JSON.stringify(value)]).toEqual([
      true,
      true,
    ]);
  }
});

test("a registry answers the same before and after it has learned its artifacts", () => {
  const any = defineContract({
    type: "any",
    normalized: true,
    versions: { 1: { schema: true } },
    limits: { maxDepth: 3 },
  });
  const registry = createRegistry([person(), any]);
  const ofPerson = (payload) => `{"type":"person","schemaVersion":"2.0.0","payload":${payload}}`;
  const ofAny = (payload) => `{"payload":${payload},"schemaVersion":"1","type":"any"}`;
  const texts = [
    ...[
      '{"names":["Ada"]}',
      '{"names":[1]}',
      '{"names":[],"names":[]}',
      '{"names":[],"n\\u0061mes":[]}',
      '{"names":[]',
    ].map(ofPerson),
    ...["[[]]", "[[[]]]", '{"type":"person","a":[[]]}', '{"__proto__":{}}', "9007199254740993", "1e400"].map(ofAny),
    `${ofAny(1)} x`,
  ];
  const before = texts.map((text) => registry.normalize(text));
  expect(before.map(({ code = "ok" }) => code).join(" ")).toBe(
    "ok invalid_payload duplicate_key duplicate_key invalid_json ok too_deep too_deep ok inexact_number inexact_number invalid_json",
  );
  for (const text of [JSON.stringify(artifact("2.0.0", { names: [LONG] })), ofAny(`"${LONG}"`)])
    registry.normalize(text);
  expect(texts.map((text) => registry.normalize(text))).toStrictEqual(before);
});

test("the greatest depth passes under a recursive union, from the first artifact", () => {
  const schema = { anyOf: [{ type: "null" }, { type: "array", items: { $ref: "#" } }] };
  const contract = defineContract({
    type: "t",
    normalized: schema,
    versions: { 1: { schema } },
    limits: { maxDepth: 1000 },
  });
  expect(contract.normalize(`${"[".repeat(1000)}null${"]".repeat(1000)}`, { version: "1" }).ok).toBe(true);
});
