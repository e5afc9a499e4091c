import { describe, expect, test } from "vitest";
import { findString, matchesFormat, type StringCondition, type StringQuery } from "../../src/automata/index.js";
import { format, pattern, queryOf } from "./queries.js";

/** The string found, or else the status, within a small budget. */
function find(conditions: StringCondition[], rest: Partial<StringQuery> = {}, budget = 500_000): string {
  let left = budget;
  const result = findString(queryOf(conditions, rest), (steps) => {
    left -= steps;
    if (left < 0) throw new Error("out of steps");
  });
  return result.status === "found" ? result.value : `(${result.status})`;
}

const not = (source: string) => pattern(source, true);

describe("one language less another", () => {
  test.each([
    ["^[a-z]+$", "^[a-z0-9]*$", "(empty)"],
    ["^[a-z0-9]*$", "^[a-z]+$", "0"],
    ["^a*$", "^a+$", ""],
    ["^a|b$", "^a", "b"],
    ["^a|b$", "[ab]", "(empty)"],
    ["^(?=.*\\d)(?=.*[A-Z]).{8,}$", "^.{9}", "aaaaaa0A"],
    ["\\bcat\\b", "cat", "(empty)"],
    ["cat", "\\bcat\\b", "acat"],
    ["(?<=a)b", "ab", "(empty)"],
    ["^\\p{Lu}$", "^[A-Z]$", "À"],
    ["^[^]$", "^.$", "\n"],
    ["^.*a.{20}$", "^a", `b${"a".repeat(21)}`],
    ["^[a-z]{1,65535}$", "^\\w{1,2147483647}$", "(empty)"],
    ["^x\\d{1,65535}$", "^x\\d{1,1000}$", `x${"0".repeat(1001)}`],
    ["^[\\w\\-\\_]+$", "^[\\w-]+$", "(empty)"],
  ])("%s less %s", (kept, removed, expected) => {
    expect(find([pattern(kept), not(removed)])).toBe(expected);
  });
});

test("lengths are not unrolled", () => {
  const odd = 2 ** 31 + 1;
  expect(find([pattern("^(ab)+$")], { minLength: odd, maxLength: odd }, 1000)).toBe("(empty)");
  expect(find([pattern("^(ab)+$")], { minLength: odd }, 1000)).toBe("(unknown)");
  expect(find([pattern("^(ab)+$")], { minLength: 2 ** 63, maxLength: 2 ** 63 }, 1000)).toBe("(unknown)");
  expect(find([pattern("^(ab)+$")], { minLength: 65_535 })).toBe("ab".repeat(32_768));
  expect(find([], { minLength: 65_536 })).toBe("a".repeat(65_536));
});

test("a high surrogate and then a low one are one code point", () => {
  expect(find([pattern("^[\\ud800-\\udbff][\\udc00-\\udfff]$")])).toBe("(empty)");
  expect(find([pattern("^[\\udc00-\\udfff][\\ud800-\\udbff]$")])).toBe("\udc00\ud800");
  expect(find([pattern("^😀$")], { minLength: 2 })).toBe("(empty)");
});

test("a back-reference cancels against itself, is bounded by its group, and is tested on candidates", () => {
  const twice = "^([a-z]+)-\\1$";
  expect(find([pattern(twice), not(twice)])).toBe("(empty)");
  expect(find([pattern(twice), pattern("\\d")])).toBe("(empty)");
  expect(find([pattern(twice)])).toBe("a-a");
  expect(find([pattern("^[a-z]-[a-z]$"), not(twice)])).toBe("a-b");
  expect(find([pattern(twice), not("^([a-z]*)-\\1$")])).toBe("(unknown)");
});

test("an opaque condition does not hide the strings of other lengths or shapes", () => {
  expect(find([pattern("^(\\w+)-\\1$")], { minLength: 4 })).toBe("aa-aa");
  expect(matchesFormat("date-time", find([format("date-time"), pattern(":60")]))).toBe(true);
});

test("distinct strings come in order, each for about the same few steps, until there are no more", () => {
  for (const conditions of [[], [pattern("^x-[a-z]+$")], [format("uuid")]]) {
    const excluded = new Set<string>();
    while (excluded.size < 800) excluded.add(find(conditions, { excluded }, 5000));
    expect(excluded).not.toContain("(empty)");
    if (conditions.length === 0) expect([...excluded].slice(24, 28)).toEqual(["y", "z", "aa", "ab"]);
  }
  const digits = new Set("0123456789");
  expect(find([pattern("^\\d$")], { excluded: digits })).toBe("(empty)");
  digits.delete("7");
  expect(find([pattern("^\\d$")], { excluded: digits })).toBe("7");
});

test("formats are languages", () => {
  expect(find([format("uuid")])).toBe("123e4567-e89b-42d3-a456-426614174000");
  expect(find([format("uuid"), not("^[0-9a-fA-F-]{36}$")])).toBe("(empty)");
  expect(find([format("date"), pattern("^1900-02-29")])).toBe("(empty)");
  expect(find([format("date"), format("date-time")])).toBe("(empty)");
  expect(find([format("hostname")], { minLength: 254 })).toBe("(empty)");
  expect(find([format("hostname"), format("idn-hostname", true)])).toBe("(empty)");
  expect(find([format("uri"), format("uri-reference", true)])).toBe("(empty)");
  expect(find([format("uri-reference"), format("uri", true)])).toBe("/a");
});

test("a proof that would take too long ends with the budget", () => {
  expect(() => find([pattern("a.{30}$"), not("[ab].{30}$")], {}, 100_000)).toThrow("out of steps");
});
