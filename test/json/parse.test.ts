import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Decimal } from "../../src/json/decimal.js";
import { LearningParser } from "../../src/json/parse/learned/parser.js";
import { scan } from "../../src/json/parse/scan.js";
import { parseJson } from "../../src/json/parse.js";

const RUNS = { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) };
const codeOf = (input, limits?) => parseJson(input, limits).code ?? "ok";

describe("what parsing would lose", () => {
  test.each([
    ['{"a":1,\n "a":2}', "duplicate_key", "/a", "line 2, column 2"],
    ['[{"a/b":{},"a\\u002fb":{}}]', "duplicate_key", "/0/a~1b", "line 1, column 12"],
    ['{"__proto__":1,"__proto__":1}', "duplicate_key", "/__proto__", "line 1, column 16"],
    ['{"id":9007199254740993}', "inexact_number", "/id", "line 1, column 7"],
    ["[0,1e400]", "inexact_number", "/1", "line 1, column 4"],
    ["1e-400", "inexact_number", "", "line 1, column 1"],
    ["0.10000000000000002001", "inexact_number", "", "line 1, column 1"],
    ["3.141592653589793238", "inexact_number", "", "line 1, column 1"],
    // A double holds 2^60, but would write it back as 1152921504606847000.
    ["1152921504606846976", "inexact_number", "", "line 1, column 1"],
    ["[1.0000000000000001]", "inexact_number", "/0", "line 1, column 2"],
    // The exponent saves just the characters that the repeated key takes.
    ['{"":0,"":1e7}', "duplicate_key", "/", "line 1, column 7"],
    ['{"a":[1,]}', "invalid_json", "/a/1", "line 1, column 9"],
    ['{"a":"b\nc"}', "invalid_json", "/a", "line 1, column 8"],
    ["", "invalid_json", "", "line 1, column 1"],
  ])("%j is refused with its place", (text, code, path, place) => {
    expect(parseJson(text)).toEqual({ ok: false, code, path, message: expect.stringContaining(place) });
  });

  test.each(
    "0.1 19.99 1.50 1E3 -0 0e999 0.30000000000000004 9007199254740992 1e308 5e-324 1.000000000000000000".split(" "),
  )("%s passes", (text) => expect(parseJson(`[${text}]`)).toEqual({ ok: true, value: [Number(text)] }));

  test.each([
    ["0.10000000000000001", 0.1],
    ["-19.989999999999998", -19.99],
    ["0.10000000000000000555", 0.1],
    ["9.9999999999999992e+22", 1e23],
    ["4.9406564584124654e-324", Number.MIN_VALUE],
    ["2.9802322387695312e-08", 2 ** -25],
    ["1.0000076293945312", 1 + 2 ** -17],
  ])("%s, as C prints a double, passes", (text, value) => expect(parseJson(text)).toEqual({ ok: true, value }));

  test.each([[[0xff]], [[0xef, 0xbf]], [[0xed, 0xa0, 0x80]], [[0xc0, 0x80]]])("bytes %j are no UTF-8", (bytes) => {
    const { code, message } = parseJson(Buffer.concat([Buffer.from('\n"é'), Buffer.from(bytes), Buffer.from('"')]));
    expect([code, message]).toEqual(["invalid_utf8", "Byte 4 is not valid UTF-8, at line 2, column 3."]);
  });

  test("a byte order mark and line ends change nothing", () => {
    const text = '\uFEFF{\r\n"é": 1}\r\n';
    for (const input of [text, Buffer.from(text), new TextEncoder().encode(text).buffer]) {
      expect(parseJson(input)).toEqual({ ok: true, value: { é: 1 } });
    }
  });
});

describe("limits", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

  test("depth", () => {
    expect([128, 129, 100_000].map((depth) => codeOf(nested(depth)))).toEqual(["ok", "too_deep", "too_deep"]);
    expect([128, 129].map((depth) => codeOf(JSON.parse(nested(depth))))).toEqual(["ok", "too_deep"]);
    expect(codeOf("[".repeat(100_000))).toBe("too_deep");
  });

  test("brackets in a string are no depth", () => {
    expect([`"${"[".repeat(300_000)}"`, nested(300_000)].map((text) => codeOf(text))).toEqual(["ok", "too_deep"]);
  });

  test("size is in bytes", () => {
    const limits = { maxBytes: 6, maxDepth: 9 };
    expect(['"éé"', '"ééa"', ["abc"]].map((input) => codeOf(input, limits))).toEqual(["ok", "too_large", "too_large"]);
  });

  test("a long text is measured to the byte", () => {
    for (const unit of ["a", "é", "€", "😀", "a😀"]) {
      const text = `"${unit.repeat(70_001)}"`;
      const codes = [0, 1].map((less) => codeOf(text, { maxBytes: Buffer.byteLength(text) - less, maxDepth: 9 }));
      expect(codes).toEqual(["ok", "too_large"]);
    }
  });

  test("shared parts that multiply", () => {
    let value = [];
    for (let level = 0; level < 60; level++) value = [value, value];
    expect(codeOf(value, { maxBytes: 1e5, maxDepth: 128 })).toBe("too_large");
  });
});

describe("parsed values", () => {
  test("a module's namespace is an object like any other", async () => {
    expect(codeOf(await import("data:text/javascript,export const a = 1"))).toBe("ok");
  });

  const cycle = {};
  cycle.a = cycle;
  test.each([[Number.NaN], [1n], [new Date()], [new Map()], [() => 1], [Object.create({ b: 1 })]])(
    "%o is not JSON",
    (a) => {
      expect(parseJson({ a })).toMatchObject({ code: "not_json", path: "/a" });
    },
  );

  test("nor is a cycle or a hole", () => {
    expect(parseJson(cycle)).toMatchObject({ code: "not_json", path: "/a" });
    expect(parseJson(new Array(1))).toMatchObject({ code: "not_json", path: "/0" });
  });

  test("objects of other realms, with no prototype or with undefined members are", () => {
    expect(codeOf([runInNewContext("({ a: [] })"), Object.create(null), { a: undefined }])).toBe("ok");
  });
});

/** The rule for numbers, in exact arithmetic. */
function isPrintedDouble(text) {
  const [written, value] = [Decimal.parse(text), Number(text)];
  if (typeof written.simplify() === "number") return true;
  if (!Number.isFinite(value) || value === 0 || (Number.isInteger(value) && !text.includes("e"))) return false;
  const double = Decimal.parse(value.toPrecision(100));
  const unit = Math.min(written.exponent, double.exponent);
  const twiceTheGap = 2n * (written.unitsOf(unit) - double.unitsOf(unit));
  return twiceTheGap ** 2n <= new Decimal(1n, written.exponent).unitsOf(unit) ** 2n;
}

describe("fuzzing", () => {
  /** What the learned parser makes of a text, after a lesson on another. */
  const learned = (lesson, text, maxDepth = 128, rounds = 1) => {
    const parser = new LearningParser(0);
    for (let round = 0; round < rounds; round++) parser.attempt(lesson, 128);
    return parser.attempt(text, maxDepth);
  };
  const digits = (most) =>
    fc.string({ unit: fc.constantFrom(..."0001599"), minLength: 1, maxLength: most, size: "max" });
  const number = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
    fc.integer({ min: -2000, max: 20_000 }).map((cents) => String(cents / 100)),
    fc.constantFrom("1e3", "1e7", "1e-3", "1e-7", "1000", "1e-400", "0"),
    fc
      .tuple(
        fc.constantFrom("0", "1", "-9"),
        fc.option(digits(19)),
        fc.option(fc.integer({ min: -330, max: 330 }), { freq: 2 }),
      )
      .map(
        ([whole, fraction, exponent]) =>
          whole + (fraction ? `.${fraction}` : "") + (exponent === null ? "" : `e${exponent}`),
      ),
    digits(20).map((rest) => `1${rest}`),
  );
  const string = fc
    .array(
      fc.constantFrom(
        "a",
        "\\u0061",
        ":",
        '\\"',
        "\\\\",
        " ",
        "1",
        "u",
        "é",
        "\xa2\xdc\x80",
        "\u0122\u015c\u0100",
        "😀",
        "\ud800",
        "\x7f",
        "a longer string",
      ),
      { maxLength: 3 },
    )
    .map((parts) => `"${parts.join("")}"`);

  /** A text, and whether it is lossless, known from how it was made. */
  const documents = (space) =>
    fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(string, fc.constantFrom("null", "true", "false")).map((text) => ({ text, isExact: true })),
        number.map((text) => ({ text, isExact: isPrintedDouble(text) })),
        fc.array(tie("value"), { maxLength: 3 }).map((items) => ({
          text: `[${items.map(({ text }) => text).join(`,${space}`)}]`,
          isExact: items.every(({ isExact }) => isExact),
        })),
        fc.array(fc.tuple(string, tie("value")), { maxLength: 4 }).map((members) => ({
          text: `{${members.map(([key, { text }]) => `${key}${space}:${space}${text}`).join(",")}}`,
          isExact:
            members.every(([, { isExact }]) => isExact) &&
            new Set(members.map(([key]) => JSON.parse(key))).size === members.length,
        })),
      ),
    })).value;
  const document = fc.oneof(documents(""), documents(" "));

  test("a text passes exactly when nothing of it is lost", () => {
    fc.assert(
      fc.property(document, ({ text, isExact }) => parseJson(text).ok === isExact),
      RUNS,
    );
  });

  test("the learned parser reads long texts beyond ASCII, and ASCII after them", () => {
    const wide = JSON.stringify(Array.from({ length: 9000 }, (_, index) => `\u0122😀${index}`));
    for (const text of [wide, wide, wide, '["a"]', '["é"]', '["a"]']) {
      expect(learned("1", text)?.value).toEqual(JSON.parse(text));
    }
  });

  test("the learned parser reads strings far into a long text, and refuses one that does not end", () => {
    const start = `[${"1,".repeat(2 ** 17)}`;
    const strings = [
      "a\n\\",
      '"',
      "a string that stands alone",
      ...Array(80).fill(1),
      "and two more of them",
      "\u0001é",
    ];
    const text = start + JSON.stringify(strings).slice(1);
    expect(learned("1", text)?.value.slice(2 ** 17)).toEqual(strings);
    expect(['"\\', '"\\"]', '"\\x"]', '"\\n\n"]'].map((end) => learned("1", start + end))).toEqual(
      Array(4).fill(undefined),
    );
  });

  test("the learned parser tells a key from any that differs in one character, or in its length", () => {
    const alphabet = "abcdefghijklmnopqrstuvwxyz";
    for (let length = 0; length <= alphabet.length; length++) {
      const key = alphabet.slice(0, length);
      const others = [`${key}_`, key.slice(0, -1), ...[...key].map((letter) => key.replace(letter, "_"))];
      for (const other of [key, ...others]) {
        expect(learned(`{"${key}":1}`, `{"${other}":2}`)?.value).toEqual({ [other]: 2 });
      }
    }
  });

  test("the learned parser tells many keys at one place apart, and finds each when it is repeated", () => {
    const keys = [
      "",
      "a",
      "b",
      ...Array.from({ length: 300 }, (_, index) => (index % 3 ? `k${index}` : `${index}-id`)),
    ];
    const lesson = JSON.stringify(keys.map((key) => ({ [key]: 1, a: 2 })));
    const parser = new LearningParser(0);
    for (let round = 0; round < 3; round++) expect(JSON.stringify(parser.attempt(lesson, 128)?.value)).toBe(lesson);
    expect(keys.filter((key) => parser.attempt(`[{"${key}":1,"${key}":2}]`, 128))).toEqual([]);
  });

  test("a long number passes exactly when it is a printed double", () => {
    const double = fc.oneof(
      fc.tuple(fc.maxSafeNat(), fc.integer({ min: -3, max: 24 })).map(([digits, places]) => digits / 7 / 10 ** places),
      fc.integer({ min: -20, max: 60 }).map((exponent) => 2 ** exponent),
    );
    fc.assert(
      fc.property(double, fc.constantFrom(16, 17, 18), fc.option(fc.nat(9), { freq: 2 }), (value, digits, last) => {
        const spelt = value.toPrecision(digits);
        const text = last === null ? spelt : spelt.slice(0, -1) + last;
        return (
          learned("1", text)?.value === parseJson(text).value &&
          learned("1", String(value))?.value === value &&
          parseJson(String(value)).ok &&
          parseJson(text).ok === isPrintedDouble(text)
        );
      }),
      RUNS,
    );
  });

  test("the learned parser reads just the texts that pass, as JSON.parse does, whatever it has learned", () => {
    const edit = fc.constantFrom("", "", ...'"\\,:[]{}-+.e0 \n\0\faxé\u0122\u012c\u0120\xa0');
    fc.assert(
      fc.property(
        document,
        fc.option(document),
        fc.nat(),
        fc.option(edit, { freq: 2 }),
        ({ text }, other, place, character) => {
          const at = place % text.length;
          const edited = character === null ? text : text.slice(0, at) + character + text.slice(at + (place & 1));
          const [read, parsed] = [
            learned(other?.text ?? text, edited, 2, [0, 1, 2, 5, 70][place % 5]),
            parseJson(edited, { maxBytes: 1e6, maxDepth: 2 }),
          ];
          expect(read?.value).toStrictEqual(parsed.value);
          expect(JSON.stringify(read?.value)).toBe(JSON.stringify(parsed.value));
        },
      ),
      RUNS,
    );
  });

  test("the learned parser sees nothing of an earlier, longer text", () => {
    const list = (items) => `[${"1,".repeat(items)}1`;
    for (const items of [300_000, 100_000, 900_000, 10]) {
      expect(learned("[]", `${list(items)}]`)?.value).toHaveLength(items + 1);
      expect(learned("[]", list(items))).toBeUndefined();
    }
  });

  test("the scan finds a fault in every text that JSON.parse refuses, and no bad syntax in any other", () => {
    const edit = fc.constantFrom("", ...'"\\,:[]{}-.e0\n\0x');
    fc.assert(
      fc.property(document, fc.nat(), edit, ({ text }, place, character) => {
        const at = place % text.length;
        const edited = text.slice(0, at) + character + text.slice(at + (place & 1));
        const code = scan(edited, 128)?.code;
        try {
          JSON.parse(edited);
          return code !== "invalid_json";
        } catch {
          return code !== undefined;
        }
      }),
      RUNS,
    );
  });
});
