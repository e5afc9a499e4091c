import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { defineContract, refuse } from "../../src/index.js";
import { times } from "../support/schemas.js";

const reader = (schema, more = {}) => {
  const contract = defineContract({ type: "t", normalized: true, versions: { 1: { schema, ...more } } });
  return (input) => contract.normalize(input, { version: "1" });
};
const LONG = "k/".repeat(50_000);
const lists = { additionalProperties: { items: { type: "string" } } };
const refusing = { upgrade: (value) => refuse(`No ${Object.keys(value)}`, `/${Object.keys(value)}`) };

test.each([
  ["a long key above wrong items", lists, () => JSON.stringify({ [LONG]: times(30, Number) })],
  ["a long undeclared key", { additionalProperties: false }, () => JSON.stringify({ [LONG]: 1 })],
  ["a long key above an inexact number", true, () => `{"${LONG}":9007199254740993}`],
  ["a long repeated key", true, () => `{"${LONG}":1,"${LONG}":1}`],
  ["a long key above what is not JSON", true, () => ({ [LONG]: Number.NaN })],
  ["many keys of some length", true, () => `${`{"${"k".repeat(9000)}":`.repeat(120)}?`],
  ["a long key in a refusal", true, () => JSON.stringify({ [LONG]: 1 }), refusing],
])("the failure for %s is small", (_title, schema, input, more) => {
  const { issues } = reader(schema, more)(input());
  expect(issues.length).toBeGreaterThan(0);
  for (const { path, message } of issues) {
    expect(path).toContain("…");
    expect(path.length + message.length).toBeLessThan(5000);
  }
});

setFlagsFromString("--expose-gc");
const heap = () => {
  times(4, () => runInNewContext("gc")()); // The engine keeps an object's shape, with its keys, for a few collections.
  return process.memoryUsage().heapUsed;
};

test("a kept failure, or a kept string of a value, keeps no input alive", () => {
  const read = reader({ properties: { id: true, pad: true }, ...lists });
  const texts = {
    inexact_number: (pad) => `["${pad}",90071992547409931]`,
    duplicate_key: (pad) => `{"a key of some length":"${pad}","a key of some length":1}`,
    invalid_json: (pad) => `{"${pad}":x}`,
    invalid_payload: (pad) => `{"${pad}":[1]}`,
    "an id of some length": (pad) => `{"id":"an id of some length","pad":"${pad}"}`,
  };
  const keep = (pad) =>
    Object.values(texts)
      .map((textOf) => read(textOf(pad)))
      .map((it) => (it.ok ? it.value.id : it));
  keep("a".repeat(1e5));
  const before = heap();
  const kept = keep("b".repeat(3e6));
  expect(heap() - before).toBeLessThan(2e6);
  expect(kept.map((each) => each.code ?? each)).toEqual(Object.keys(texts));
});

test("what the operator could change is not among the issues", () => {
  const versions = { 1: { schema: { type: "null" } } };
  const failures = [
    reader({ type: "string", nullable: true })("null"),
    defineContract({ type: "t", normalized: true, versions }).normalize({ type: "t", schemaVersion: 1, payload: 1 }),
    defineContract({ type: "t", normalized: { type: "null" }, versions, consequential: true }).normalize({ type: "t" }),
  ];
  expect(failures.map(({ advice }) => advice)).toEqual([
    expect.stringContaining("openapi-3.0"),
    expect.stringContaining("numericVersion"),
    expect.stringContaining("structureOnly"),
  ]);
  expect(JSON.stringify(failures.map(({ issues }) => issues))).not.toMatch(/numericVersion|structureOnly/);
});
