import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { defineContract } from "../../src/index.js";
import { migratePayload as migrate, recordMigrator } from "./record.js";

const BIG = "9007199254740993";
const contract = (upgrade, old = {}, next = {}) =>
  defineContract({ type: "t", normalized: next, versions: { 1: { schema: old, upgrade }, 2: { schema: next } } });
const having = (properties) => ({ type: "object", properties });
const RENAME = [{ op: "move", from: "/a", to: "/b" }];

describe("operations", () => {
  it("carry any number as it is written, there and back, and a second run leaves it", () => {
    const number = fc.stringMatching(/^-?(0|[1-9]\d{0,24})(\.\d{1,24})?([eE][-+]?[0-4]?\d{1,2})?$/);
    const moving = contract([...RENAME, { op: "wrap", path: "/b/*" }]);
    const property = fc.property(fc.array(number), (numbers) => {
      const [old, next] = [`{"a":[${numbers}]}`, `{"b":[${numbers.map((each) => `[${each}]`)}]}`];
      expect(migrate(old, moving)).toBe(next);
      expect(migrate(next, moving, {}, "2")).toBe(next);
      expect(migrate(next, moving, { to: "1" }, "2")).toBe(old);
    });
    fc.assert(property, { seed: 8, numRuns: 100 });
  });

  it.each([
    [{ op: "scale", path: "/a", by: 1000 }, BIG, `{"a":${BIG}000}`],
    [{ op: "scale", path: "/a", by: 1, per: 10 }, `${BIG}1`, `{"a":${BIG}.1}`],
    [{ op: "scale", path: "/a", by: 1, per: 7 }, BIG, "refused"],
    [{ op: "scale", path: "/a", by: 1000 }, "1.10", '{"a":1100}'],
    [{ op: "scale", path: "/a", by: 3 }, "9007199254740991.0", "refused"],
    [{ op: "stringify", path: "/a" }, BIG, `{"a":"${BIG}"}`],
    [{ op: "stringify", path: "/a" }, "1.50", '{"a":"1.5"}'],
    [{ op: "map", path: "/a", values: [[1, "one"]] }, "1.0", '{"a":"one"}'],
    [{ op: "map", path: "/a", values: [[2 ** 53, "near"]] }, BIG, `{"a":${BIG}}`],
    [{ op: "omit", path: "/a", value: 0 }, "0.0", "{}"],
    [{ op: "wrap", path: "/a", empty: 0 }, "0.0", '{"a":[]}'],
    [{ op: "unwrap", path: "/a", empty: 0 }, "[0.0]", "refused"],
    [{ op: "case", path: "", where: { a: 1 }, operations: RENAME }, "1.0", '{"b":1.0}'],
    [{ op: "case", path: "", when: having({ a: { maximum: 2 ** 53 } }), operations: RENAME }, BIG, `{"a":${BIG}}`],
    [{ op: "call", path: "/a", upgrade: (value) => [value] }, "7.0", '{"a":[7.0]}'],
    [{ op: "call", path: "/a", upgrade: (value) => value }, BIG, "inexact_number"],
    [{ op: "call", path: "/a/0", upgrade: (value) => value + 1 }, `[1,${BIG}]`, `{"a":[2,${BIG}]}`],
  ])("%j of %s gives %s", (operation, number, expected) => {
    const result = migrate(`{"a":${number}}`, contract([operation]));
    expect(result.code ?? result).toBe(expected);
  });

  it.each([
    [{ maximum: 2 ** 53 }, BIG, false],
    [{ exclusiveMinimum: 2 ** 53 }, BIG, true],
    [{ minimum: 0 }, "-1e-400", false],
    [{ exclusiveMaximum: 1 }, "0.99999999999999999999", true],
    [{ multipleOf: 2 }, BIG, false],
    [{ multipleOf: 3 }, BIG, true],
    [{ type: "integer" }, "1e400", true],
    [{ type: "integer" }, "1.00000000000000000001", false],
    [{ type: "object" }, BIG, false],
    [{ enum: [1, 2 ** 53] }, BIG, false],
    [{ const: [1] }, `[${BIG}]`, false],
    [{ not: { const: 2 ** 53 } }, BIG, true],
    [{ oneOf: [{ const: 1 }, { minimum: 2 }] }, BIG, true],
    [{ uniqueItems: true }, `[1,${BIG},9007199254740992,9007199254740995]`, true],
    [{ uniqueItems: true }, `[${BIG},${BIG}.0]`, false],
  ])("judge by %j that %s is valid: %s", (schema, value, isValid) => {
    const under = (old, next) => {
      const result = migrate(`{"a":${value}}`, contract(RENAME, having({ a: old }), having({ b: next })));
      return result.code ?? result;
    };
    expect(under(schema, {})).toBe(isValid ? `{"b":${value}}` : "invalid_payload");
    expect(under({}, schema)).toBe(isValid ? `{"b":${value}}` : "invalid_upgrade");
  });

  it("still see a repeated key after such a number, and refuse one of endless length", () => {
    expect(migrate(`{"a":${BIG},"c":1,"c":2}`, contract(RENAME))).toMatchObject({ code: "duplicate_key", path: "/c" });
    expect(migrate('{"a":1e999999999}', contract(RENAME))).toMatchObject({ code: "inexact_number", path: "/a" });
  });

  it("drop the undeclared keys that they name, and keep any number of others", () => {
    const remove = { op: "remove", path: "/b/old", reason: "Nobody reads it" };
    const map = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`k${index}`, index]));
    const operations = [...RENAME, remove, { op: "entries", path: "/b", key: "k", value: "v" }];
    const result = migrate(JSON.stringify({ a: { ...map, old: 1 } }), contract(operations, having({ a: {} })));
    expect(JSON.parse(result).b).toEqual(Object.entries(map).map(([k, v]) => ({ k, v })));

    const mixed = contract(
      [...RENAME, remove, { op: "call", path: "/c", upgrade: () => ({}) }],
      having({ a: {}, c: {} }),
    );
    expect(migrate('{"a":{"old":1},"c":{}}', mixed)).toBe('{"b":{},"c":{}}');
    expect(migrate('{"a":{},"c":{"x":1}}', mixed)).toMatchObject({ code: "dropped_key", path: "/c/x" });
  });
});

it("keeps spellings once the parser has learned the records", () => {
  const numbers = ["1.0", "1.50", "-0", "-2.10", "1E2", "0.0000001", "-0.00000012", "0.10000000000000001", BIG, "1.5"];
  const lines = (key, version) =>
    numbers.map(
      (each) => `{"pad":"${"x".repeat(9000)}","type":"t","schemaVersion":"${version}","payload":{"${key}":${each}}}`,
    );
  const migrateNext = recordMigrator(contract(RENAME));
  for (const _ of [1, 2]) expect(lines("a", 1).map(migrateNext)).toEqual(lines("b", 2));
});

describe("a function", () => {
  const [number, integer] = [{ type: "number" }, { type: "integer" }];

  it("runs once, on the values that were stored", () => {
    const seen = [];
    const counting = contract(({ a }) => ({ b: a, serial: seen.push(a) }), having({ a: number }));
    expect([1, 2].map(() => migrate('{"a":70.0}', counting))).toEqual([
      '{"b":70.0,"serial":1}',
      '{"b":70.0,"serial":2}',
    ]);
    expect(seen).toEqual([70, 70]);
  });

  it("puts no fraction into a field of integers", () => {
    const upgrade = ({ a }) => ({ count: 0, b: a });
    const next = having({ count: integer, b: number });
    expect(migrate('{"a":0.0}', contract(upgrade, having({ a: number }), next))).toBe('{"count":0,"b":0.0}');
    const rounding = contract(({ a }) => ({ a: Math.round(a) }), having({ a: number }), having({ a: integer }));
    expect(migrate('{"a":70.0}', rounding)).toBe('{"a":70}');
  });

  it("keeps equal numbers apart by their places", () => {
    const upgrade = ({ rows }) => ({ rows: rows.map(({ id, kg }) => ({ weight: kg, id })) });
    const old = having({ rows: { items: having({ id: {}, kg: {} }) } });
    expect(migrate('{"rows":[{"id":1,"kg":1.0},{"id":2,"kg":1}]}', contract(upgrade, old))).toBe(
      '{"rows":[{"weight":1.0,"id":1},{"weight":1,"id":2}]}',
    );
  });
});
