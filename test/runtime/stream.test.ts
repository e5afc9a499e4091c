import { expect, test } from "vitest";
import { createRegistry, defineContract } from "../../src/index.js";
import { decode, isChecked } from "../../src/json/parse/decode.js";
import { LearningParser } from "../../src/json/parse/learned/parser.js";
import { PARSE_LIMITS } from "../../src/json/parse.js";
import { Random } from "../support/random.js";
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

test("an artifact gets the same answer whatever came before it", () => {
  const random = new Random(1);
  const versions = {
    1: { schema: { type: "object", required: ["a"] }, upgrade: () => ({ b: 1 }) },
    2: { schema: { type: "object", required: ["b"] } },
  };
  const closed = { type: "object", properties: { a: { const: 1 }, b: { const: 1 } }, additionalProperties: false };
  const settings = [
    {},
    { unversioned: "1" },
    { consequential: true, normalized: closed, versions: { 1: { schema: closed }, 2: { schema: closed } } },
    { limits: { maxBytes: 60 } },
    { layout: { payload: "" } },
    { layout: { type: "/kind" } },
    { layout: { type: false } },
    { layout: { version: false } },
    { layout: { numericVersion: true } },
    { layout: { payload: (artifact) => artifact.payload } },
  ];
  const labels = () => ({ type: random.pick(["x", "x", "y", undefined]), version: random.pick(["1", "2", undefined]) });
  let repeats = 0;
  times(120, () => {
    const contracts = ["x", "y"]
      .slice(0, random.pick([1, 2]))
      .map((type) => defineContract({ type, normalized: versions[2].schema, versions, ...random.pick(settings) }));
    const registry = createRegistry(contracts);
    let [value, options, wasRead] = [{ a: 1, payload: { a: 1 } }, {}, false];
    times(60, () => {
      // One part changes at a time, so most of the labels are those of the artifact before.
      const { type, version } = labels();
      const header = random.oneIn(5) && version ? Buffer.from(version) : version;
      const changes = [
        { type },
        { kind: type },
        { schemaVersion: random.pick([version, 1]) },
        { b: 1 },
        { a: undefined },
      ];
      value = { ...value, ...random.pick([...changes, { payload: random.pick([{ a: 1 }, { b: 1 }, undefined]) }]) };
      options = { ...options, ...random.pick([{}, {}, {}, { type }, { version: header }, { structureOnly: !type }]) };
      const input = random.oneIn(2) ? JSON.stringify(value) : value;
      const result = registry.normalize(input, options);
      expect(result).toEqual(createRegistry(contracts).normalize(input, options));
      if (wasRead && result.ok) repeats++;
      wasRead = result.ok;
    });
  });
  expect(repeats).toBeGreaterThan(500);
});

test("of two places for a type, the first counts after an artifact that had only the second", () => {
  const contractOf = (type, layout) =>
    defineContract({ type, layout, normalized: true, versions: { 1: { schema: true } } });
  const registry = createRegistry([contractOf("x", {}), contractOf("y", { type: "/kind" })]);
  const second = { kind: "y", schemaVersion: "1", payload: 1 };
  expect([second, { ...second, type: "x" }].map((each) => registry.normalize(each).type)).toEqual(["y", "x"]);
});
