import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { Decimal } from "../../../src/json/decimal.js";
import { SchemaError } from "../../../src/schema/error.js";
import { readSchemaText } from "../../../src/schema/text/index.js";

const read = (name, source) => readSchemaText(source, { name, uri: `file:///${name}` });
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

describe.each(["a.json", "a.yaml"])("%s", (name) => {
  test("reads as deep as the limit", () => {
    expect(JSON.stringify(read(name, nested(1000)).value)).toBe(nested(1000));
  });

  test("keeps the numbers that a double would change", () => {
    const { value } = read(name, "[9223372036854775807, 1e400, 0.10000000000000000001, 0.1, 1.0, 9007199254740992]");
    const exact = ["9223372036854775807", "1e400", "0.10000000000000000001"].map(Decimal.parse);
    expect(value).toEqual([...exact, 0.1, 1, 2 ** 53]);
  });

  test("lets a key be repeated with the same value", () => {
    expect(read(name, '{"a": {"b": 1, "c": 2}, "a": {"c": 2, "b": 1.0}}').value).toEqual({ a: { b: 1, c: 2 } });
  });

  test.each(["1", "1e400"])("keeps __proto__ as a key, beside %s", (number) => {
    const { value } = read(name, `{"__proto__": {"maximum": ${number}}}`);
    expect(Object.keys(value)).toEqual(["__proto__"]);
    expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
  });

  test.each(["\n", "\r\n", "\r"])("finds places after a BOM, with %j between lines", (newline) => {
    const text = ['\uFEFF{ "é": 1,', '  "a/b": [', "    true,", '    { "c": 1 }] }'].join(newline);
    for (const source of [text, Buffer.from(text)]) {
      const { locate } = read(name, source);
      const places = ["", "/é", "/a~1b", "/a~1b/1/c", "/a~1b/0/absent/c"].map((pointer) =>
        Object.values(locate(pointer)).join(":"),
      );
      expect(places).toEqual(["1:1", "1:3", "2:3", "4:7", "3:5"]);
    }
  });

  test.each([
    ['{"a": 1,\n "a": 2}', ':2:2: duplicate key "a", which has another value at 1:2'],
    ['{"a": 1, "\\u0061": 2}', ':1:10: duplicate key "a"'],
    ["[1e999999999]", ":1:2: a number may have at most 1000 digits"],
    ["[1e-999999999]", ":1:2: a number may have at most 1000 digits"],
    [`[${"7".repeat(1001)}]`, ":1:2: a number may have at most 1000 digits"],
    [nested(1001), "nest more than 1000 deep"],
    [nested(20_000), "nest more than 1000 deep"],
    [" \n", ": the file is empty"],
    [Buffer.from("\uFEFF{}", "utf16le"), ": the file is UTF-16 text"],
    [Buffer.from("{}", "utf16le").swap16(), ": the file is UTF-16 text"],
    [Buffer.from('"é"', "latin1"), ": the file is not UTF-8"],
    [new Uint8Array(33 * 2 ** 20), "at most 32 MB"],
  ])("refuses bad input %#", (source, message) => {
    expect(() => read(name, source)).toThrow(message);
  });

  test("gives any text a value or a SchemaError", () => {
    const pieces = [...'{}[],:"\\-.e01 \n\t#&*!|>?a', "true", "null", "<<", "\\u", "---", "!!set", "%YAML 1.1"];
    const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (text) => {
      try {
        expect(read(name, text).locate("/0")).toHaveProperty("line");
      } catch (error) {
        if (!(error instanceof SchemaError)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 800 });
  });
});

test("reads back any value, in either syntax", () => {
  const property = fc.property(fc.json(), (text) => {
    expect(JSON.stringify(read("a.json", text).value)).toBe(text);
    expect(JSON.stringify(read("a.yaml", stringify(JSON.parse(text))).value)).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("reads comments and trailing commas in a .jsonc file", () => {
  const { value, locate } = read("a.jsonc", '// note\r\n{ /* a, */ "b": ["//", 1,],\n}');
  expect([value, locate("/b")]).toEqual([{ b: ["//", 1] }, { line: 2, column: 12 }]);
});

test("finds a place after strings that end in backslashes, quote brackets, or hold a million escapes", () => {
  const text = JSON.stringify({ a: "\\", b: '\\"}]', c: "\n".repeat(1e6), d: 1 }, null, 1);
  expect(read("a.json", text).locate("/d")).toEqual({ line: 5, column: 2 });
});

test("tells the syntax of a file with no extension by its content", () => {
  expect(read("1-0-0", "type: string").value).toEqual({ type: "string" });
  expect(() => read("1-0-0", "{type: string}")).toThrow("1-0-0:1:2: invalid JSON");
});

test.each([
  ['{"a": 1,\n}', "invalid JSON: a comma may not follow the last item"],
  ["[1,]", "invalid JSON: a comma may not follow the last item"],
  ["{\n  // note\n}", "a.json:2:3: invalid JSON: comments are not allowed"],
  ["{\n<<<<<<< HEAD\n}", "a.json:2:1: invalid JSON: an unresolved merge conflict"],
  ['{"a": 1 "b": 2}', "a.json:1:9: invalid JSON"],
  ['{"a": [1', "a.json:1:"],
  ['{"a": "b\nc"}', "a.json:1:9: invalid JSON"],
  ["{} {}", "a.json:1:4: invalid JSON"],
])("names the mistake in %j", (text, message) => {
  expect(() => read("a.json", text)).toThrow(message);
});

describe("YAML", () => {
  test("keeps keys as spelt, and reads scalars by version 1.2", () => {
    const { value } = read("a.yml", "200: no\n1.10: 0x1F\nnull: ~\ndate: 2025-06-18\nempty:\nhalf: .5\n---\n");
    expect(value).toEqual({ 200: "no", "1.10": 31, null: null, date: "2025-06-18", empty: null, half: 0.5 });
  });

  test("follows aliases and merge keys to where a value is written", () => {
    const { value, locate } = read("a.yaml", "a: &a\n  x: 1\n  y: 1\nb: *a\nc:\n  y: 2\n  <<: [*a, {x: 3}]\n  '<<': 4");
    expect(value).toEqual({ a: { x: 1, y: 1 }, b: { x: 1, y: 1 }, c: { x: 1, y: 2, "<<": 4 } });
    expect(["/b/x", "/c/x", "/c/y"].map((pointer) => locate(pointer).line)).toEqual([2, 2, 6]);
  });

  test("lets a closing bracket stand under its key, and leaves the same line in a block scalar alone", () => {
    const { value, locate } = read("a.yaml", "a: [\n  1, # one\n]\nb: |\n  }\n  }\nc:\n  d: {\n  }\n  e: x");
    expect([value, locate("/c/e")]).toEqual([
      { a: [1], b: "}\n}\n", c: { d: {}, e: "x" } },
      { line: 10, column: 3 },
    ]);
  });

  test("reads scalars by version 1.1 where the file says so", () => {
    expect(read("a.yml", "%YAML 1.1\n---\n[yes, 010, 10, 1.5, a]").value).toEqual([true, 8, 10, 1.5, "a"]);
  });

  const doubling = Array.from({ length: 40 }, (_, n) => `- &a${n + 1} [*a${n}, *a${n}]`);
  const deepening = Array.from({ length: 30 }, (_, n) => `- &a${n + 1} ${"[".repeat(40)}*a${n}${"]".repeat(40)}`);
  test.each([
    ["a: 1\n b: 2", "invalid YAML"],
    ["a:\u00a01\nb: 2", "no-break space"],
    ["```yaml\na: 1\n```", "1:1: invalid YAML: remove the Markdown fence"],
    ["200: a\n'200': b", '2:1: duplicate key "200"'],
    ["a: !include b.yaml", "1:4: JSON has no !include"],
    ["a: .inf", "1:4: .inf is no JSON value"],
    ["a: !!set {b}", "JSON has no"],
    ["[a]: 1", "1:1: a key must be a string"],
    ["a: 1\n---\nb: 2", "3:1: a second YAML document"],
    ["# nothing", "holds no schema"],
    ["a: &a [*a]", "1:8: the alias *a contains itself"],
    ["a: *b", "1:4: the alias *b has no anchor"],
    ["<<: 1", "1:1: << takes a mapping"],
    [["- &a0 x", ...doubling].join("\n"), "aliases expand to more than"],
    [`- &a ${"x".repeat(100_000)}\n${"- *a\n".repeat(20_000)}`, "aliases expand to more than 33554432 characters"],
    ["[".repeat(2_000_000), "at most 600000 lines, keys and items"],
    [["- &a0 x", ...deepening].join("\n"), "nest more than"],
  ])("refuses bad input %#", (text, message) => {
    expect(() => read("a.yaml", text)).toThrow(message);
  });
});

test("takes as JSON exactly what JSON.parse takes", () => {
  const pieces = [...'{}[],:"\\/-+.eE019 \n\t\0\u00a0\u2028ubx', '"a"', "true", "null", "\\u00e9"];
  const succeeds = (parse) => {
    try {
      parse();
      return true;
    } catch (error) {
      return /duplicate key|a number may/.test(error.message);
    }
  };
  const inner = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 4 });
  const property = fc.property(inner, fc.constantFrom("[X]", '["X"]', '{"a":1X}'), (text, frame) => {
    const json = frame.replace("X", text);
    expect(succeeds(() => read("a.json", json).locate(""))).toBe(succeeds(() => JSON.parse(json)));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
