import { runInNewContext } from "node:vm";
import canonicalize from "canonicalize";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { canonicalJson, NotJsonError } from "../../src/agent/index.js";
import { snapshot } from "../../src/agent/plain.js";

describe("canonicalJson", () => {
  it("sorts keys by UTF-16 code unit, integer-like keys too", () => {
    expect(canonicalJson({ "\ufb33": 1, "😀": 2, 9: 3, 10: 4, a: { z: [], B: {} } })).toBe(
      '{"10":4,"9":3,"a":{"B":{},"z":[]},"😀":2,"\ufb33":1}',
    );
  });

  it("spells numbers and strings as ECMAScript does", () => {
    expect(canonicalJson([-0, 1e21, 1e-7, 4.5, 5e-324])).toBe("[0,1e+21,1e-7,4.5,5e-324]");
    expect(canonicalJson('\u001f\n"\\/\u007f€')).toBe('"\\u001f\\n\\"\\\\/\u007f€"');
  });

  it("refuses a member that is undefined", () => {
    expect(() => canonicalJson({ a: undefined })).toThrow("/a: undefined is not JSON");
  });

  it("agrees with the canonicalize package", () => {
    const values = fc.jsonValue({ stringUnit: "binary" });
    fc.assert(
      fc.property(values, (value) => canonicalJson(value) === canonicalize(value)),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe.each([
  ["canonicalJson", canonicalJson],
  ["snapshot", (value) => JSON.stringify(snapshot(value))],
])("%s", (_, write) => {
  const loop = { a: [] };
  loop.a.push(loop);

  it.each([
    [{ a: [1, Number.NaN] }, "/a/1: NaN is not JSON."],
    [{ a: { b: 1 }, c: -Infinity }, "/c: -Infinity is not JSON."],
    [undefined, "undefined is not JSON."],
    [{ "a/b": [undefined] }, "/a~1b/0: undefined is not JSON."],
    [new Array(1), "/0: undefined is not JSON."],
    [{ a: new Map() }, "/a: An instance of Map is not JSON."],
    [[new Date(0)], "/0: An instance of Date is not JSON."],
    [Object.create({ inherited: 1 }), "An instance of Object is not JSON."],
    [{ toJSON: () => 1 }, "/toJSON: A function is not JSON."],
    [[1n], "/0: A bigint is not JSON."],
    [{ a: "x\ud800" }, "/a: A string with a lone surrogate is not Unicode text."],
    [{ "\udc00": 1 }, "/\udc00: A string with a lone surrogate is not Unicode text."],
    [loop, "/a/0: A value that contains itself is not JSON."],
  ])("refuses what is not plain JSON, with its place: %#", (value, message) => {
    expect(() => write(value)).toThrow(NotJsonError);
    expect(() => write(value)).toThrow(expect.objectContaining({ message }));
  });

  it("refuses deep nesting before the stack does", () => {
    expect(() => write(JSON.parse("[".repeat(5000) + "]".repeat(5000)))).toThrow("deeper than");
  });

  it("takes a module's namespace as data", () => {
    const namespace = Object.create(null, {
      a: { value: 1, enumerable: true },
      [Symbol.toStringTag]: { value: "Module" },
    });
    expect(write(namespace)).toBe('{"a":1}');
  });

  it("takes shared values, bare objects, other realms' objects and a key named __proto__", () => {
    const shared = { a: 1 };
    const values = [shared, shared, Object.create(null), runInNewContext("({ b: [] })"), JSON.parse('{"__proto__":1}')];
    expect(write(values)).toBe('[{"a":1},{"a":1},{},{"b":[]},{"__proto__":1}]');
  });
});
