import { expect, test } from "vitest";
import { Automaton } from "../../src/automata/automaton.js";
import { matchesPattern, PatternLimitError, patternMatcher } from "../../src/automata/index.js";
import { nativeLimit } from "../../src/automata/native-limit.js";
import { parsePattern } from "../../src/automata/parse.js";
import { readPattern } from "../../src/schema/pattern.js";
import { Random } from "../support/random.js";

const patternProblem = (source: string) => readPattern(source).cause;
const MEGABYTE = "a".repeat(2 ** 20);

test.each([
  "^(a+)+$",
  "^(a|aa)*$",
  "a+b",
  "a*a*a*b",
  "(?=a*b)a",
  "(?<=^a*)b",
  "a{5000}b",
  "^(\\w+\\s?)*$",
  "^(a+)+\\1$",
])("%s answers on a megabyte that nearly matches", (source) => {
  expect(matchesPattern(source, `${MEGABYTE}!`)).toBe(false);
});

test("the engine gets only the texts on which it cannot be slow", () => {
  const limit = (source: string) => nativeLimit(parsePattern(source).upper);
  expect(limit("^[a-z][a-z0-9]*$")).toBe(2 ** 30);
  expect(limit("\\s+$")).toBeLessThan(1000);
  expect(limit("^[a-z]+(?:-[a-z]+)*$")).toBeGreaterThan(10_000);
  expect(limit("^[a-z]+(?:-?[a-z]+)*$")).toBe(-1);
  expect(limit("^(?:a(?:|))*$")).toBeLessThan(10);
  expect(limit("a.{40}b")).toBe(2 ** 30);
  expect(limit("^(a+)+$")).toBe(-1);
  expect(limit("^(?:a?){30}a{30}$")).toBe(-1);
});

test("a text that fills the engine's stack still gets its answer", () => {
  expect(matchesPattern(`^${"(".repeat(20)}.${")".repeat(20)}*$`, MEGABYTE)).toBe(true);
  expect(matchesPattern("^(.|\\s){1,2000000}$", MEGABYTE)).toBe(true);
  expect(matchesPattern("^(.|\\s){1,1000000}$", MEGABYTE)).toBe(false);
  expect(matchesPattern("^(?:(\\w)(?!\\1))*$", "ab".repeat(20_000))).toBe(true);
});

test("an automaton with too many states forgets them and goes on", () => {
  const random = new Random(1);
  const text = random.list(12_000, 12_000, () => random.pick(["a", "b"])).join("");
  const automaton = new Automaton(parsePattern("^(?!.*c).*a(?:a|b){16}(?<!bb)$").upper);
  expect(automaton.matches(`${text}a${"b".repeat(15)}a`)).toBe(true);
  expect(automaton.matches(`${text}b${"b".repeat(15)}a`)).toBe(false);
});

test("a back-reference is matched exactly, or refused when that takes too many steps", () => {
  expect(matchesPattern("^(['\"]).*\\1$", `"${MEGABYTE}"`)).toBe(true);
  expect(matchesPattern("^(?<quote>['\"]).*\\k<quote>$", `"${MEGABYTE}'`)).toBe(false);
  expect(() => matchesPattern("^(a+)+(b|c)\\2$", `${"a".repeat(40)}bc`)).toThrow(PatternLimitError);
});

test.each([
  ["^[\\w-.]+\\_$", "a-._", "a,_"],
  ["^\\-\\:\\ $", "-: ", "\\-"],
  ["^{a}]$", "{a}]", "a"],
  ["^[+-\\/\\_]$", ",", "a"],
  ["^(a)\\1\\2\\101$", "aa\x02A", "aa"],
  ["^\\_.\\p{L}$", "_😀é", "_ap{L}"],
])("%s, which the u flag refuses, is read by code point", (source, matching, other) => {
  expect(patternProblem(source)).toBeUndefined();
  expect([matchesPattern(source, matching), matchesPattern(source, other)]).toEqual([true, false]);
});

test("random patterns that only the u flag refuses mean what they mean without it", () => {
  const pieces = [
    ..."ab-_{}[]^()|*,12",
    "\\",
    "\\",
    "\\w",
    "\\d",
    "\\k",
    "\\c",
    "\\x",
    "\\0",
    "\\B",
    "[",
    "]",
    "(?=a)",
    "{1}",
  ];
  const texts = ["", ..."ab-_{}]^,12\\ckxB\x01\x02\0"].flatMap((a, _, all) => all.map((b) => a + b));
  const random = new Random(1);
  for (let run = 0; run < 3000; run++) {
    const source = `^(?:${random.list(1, 5, () => random.pick(pieces)).join("")})$`;
    let engine: RegExp;
    try {
      engine = new RegExp(source);
    } catch {
      expect(patternProblem(source), source).toBeDefined();
      continue;
    }
    if (/\(\?=a\)(\*|\{1)|\\a|\\x\{|\{,\d+\}|\[\^?\].*\]/.test(source)) continue;
    expect(patternProblem(source), source).toBeUndefined();
    expect(
      texts.find((text) => matchesPattern(source, text) !== engine.test(text)),
      source,
    ).toBeUndefined();
  }
});

test("a faulty pattern is explained", () => {
  expect(patternProblem("(a")).toBe("Unterminated group");
  expect(patternProblem(`${"(".repeat(300)}${")".repeat(300)}`)).toBe("Groups nest more than 200 deep");
});

test("a pattern with millions of states is matched on a long text", () => {
  const random = new Random(1);
  const text = random.list(200_000, 200_000, () => random.pick(["a", "b"])).join("");
  const ends = [`a${"b".repeat(20)}c`, `${"b".repeat(20)}c`.padStart(40, "x"), ""];
  expect(ends.map((end) => matchesPattern("a[ab]{20}b*c", text + end))).toEqual([true, false, false]);
});

test("the texts of one artifact share a budget, which honest texts do not use up", () => {
  const [hard, quoted] = ["^(?:(a+)+\\1b|a+!)$", "^(['\"]).*\\1$"].map(patternMatcher);
  const budget = { spent: 0, earned: 0 };
  const readAll = (matches, text, count) => Array.from({ length: count }).every(() => matches(text, budget));
  expect(readAll(quoted, '"some text"', 5000)).toBe(true);
  expect(budget.spent).toBeLessThan(budget.earned);
  expect(hard(`${"a".repeat(10)}!`)).toBe(true);
  expect(() => readAll(hard, `${"a".repeat(10)}!`, 5000)).toThrow(PatternLimitError);
  expect(budget.spent).toBeLessThan(5_000_000);
});
