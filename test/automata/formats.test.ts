import { isIPv4, isIPv6 } from "node:net";
import { isIdnHostname } from "idn-hostname";
import { expect, test } from "vitest";
import { findString, matchesFormat, matchesPattern, stringSampler } from "../../src/automata/index.js";
import { FORMATS } from "../../src/schema/formats/index.js";
import { Random } from "../support/random.js";
import { format, pattern, queryOf } from "./queries.js";

function draws(query: ReturnType<typeof queryOf>, count: number): string[] {
  const [random, draw] = [new Random(1), stringSampler(query, () => {})];
  return random.list(count, count, () => draw(random.below));
}

test.each([...FORMATS])("the examples and the bounds of %s have the format", (name, definition) => {
  const { examples, usual, refinement, maxLength = Infinity } = definition;
  const within = [usual, refinement?.certain].flatMap((source) =>
    source ? draws(queryOf([pattern(source)], { maxLength }), 100) : [],
  );
  expect([...examples, ...within].filter((text) => !matchesFormat(name, text))).toEqual([]);
  expect(new Set(draws(queryOf([format(name)]), 100)).size).toBeGreaterThan(50);
});

test.each([
  ["date-time", "2016-12-31t18:59:60.5-05:00", "2016-12-31T23:59:60-05:00"],
  ["date-time", "2024-05-01T10:00:00Z", "2024-05-01 10:00:00Z"],
  ["time", "10:00:00+02:00", "10:00:00"],
  ["duration", "P1Y2M3DT4H", "P1Y3D"],
  ["email", '"a b"@[IPv6:::1]', "a..b@example.com"],
  ["idn-email", "zoë@bücher.example", "zoë"],
  ["hostname", "xn--bcher-kva.example", "xn--a.example"],
  ["idn-hostname", "bücher。example", "a·b.example"],
  ["uri", "mailto:a@example.com?b#c", "https://example.com/a b"],
  ["uri-reference", "../a:b", "1:b"],
  ["iri", "https://example.com/ü", "ü"],
  ["uri-template", "/a{?b,c*}", "/a{b"],
  ["json-pointer", "/a~1b/", "/a~"],
  ["relative-json-pointer", "2#", "02"],
  ["regex", "^[\\w-.]\\_$", "\\Aa\\z"],
  ["regex", "\\p{L}+", "a**"],
])("%s accepts %j and rejects %j", (name, valid, invalid) => {
  expect([matchesFormat(name, valid), matchesFormat(name, invalid)]).toEqual([true, false]);
});

test("a date is a day of the calendar", () => {
  const two = (value: number) => String(value).padStart(2, "0");
  const dates = [
    ...Array.from({ length: 2500 }, (_, year) => `${String(year).padStart(4, "0")}-02-29`),
    ...Array.from({ length: 14 * 33 }, (_, index) => `2023-${two(index % 14)}-${two(Math.floor(index / 14))}`),
  ];
  expect(
    dates.filter((date) => matchesFormat("date", date) !== (new Date(date).toJSON()?.slice(0, 10) === date)),
  ).toEqual([]);
});

test("addresses are those of node:net", () => {
  const random = new Random(1);
  const part = () => random.pick(["", "0", "01", "ff", "255", "256", "abcd", "1", "1", "1.2.3.4"]);
  const texts = random.list(20_000, 20_000, () => random.list(2, 9, part).join(random.pick([":", ":", "."])));
  expect(
    texts.filter(
      (text) => matchesFormat("ipv6", text) !== isIPv6(text) || matchesFormat("ipv4", text) !== isIPv4(text),
    ),
  ).toEqual([]);
});

test("drawn values are ones that ordinary readers take", () => {
  expect(draws(queryOf([format("date-time")]), 200).filter((text) => !(Date.parse(text) > 0))).toEqual([]);
  expect(draws(queryOf([format("uri")]), 200).filter((text) => !URL.canParse(text))).toEqual([]);
  expect(new Set(draws(queryOf([format("uri"), pattern("^ftp:")]), 50)).size).toBeGreaterThan(25);
});

test("draws reach both bounds of the length and all kinds of character, but no lone surrogate", () => {
  const texts = draws(queryOf([], { minLength: 1, maxLength: 300 }), 500);
  expect(texts.map((text) => [...text].length)).toEqual(expect.arrayContaining([1, 2, 300]));
  const found = (source: string) => texts.some((text) => matchesPattern(source, text));
  expect(["^[a-z]+$", " ", "é", "\\n", "[\\u{10000}-\\u{10ffff}]"].map(found)).not.toContain(false);
  expect(texts.every((text) => text.isWellFormed())).toBe(true);
});

test.each([...FORMATS].filter(([, { quick }]) => quick))(
  "the quick test of %s passes only that format",
  (name, { quick, maxLength = Infinity, examples }) => {
    const others = queryOf([pattern(quick.source), format(name, true)], { maxLength });
    expect(findString(others, () => {})).toEqual({ status: "empty" });
    expect(quick.test(examples[0])).toBe(true);
  },
);

test("international host names are judged as by a library that carries IDNA's tables", () => {
  const pieces = [
    ..."al1-.Bßé\u05d0\u05f3\u0628\u0627\u0660\u06f0\u200c\u200d\u0915\u094d\u00b7\u0375α\u30fbあ\u0301\u064b\u00ad\uff21☃",
    "xn--bcher-kva",
  ];
  const random = new Random(1);
  const names = Array.from({ length: 3000 }, () => random.list(1, 4, () => random.pick(pieces)).join(""));
  const byLibrary = (name: string) => {
    try {
      return !name.endsWith(".") && isIdnHostname(name);
    } catch {
      return false;
    }
  };
  expect(names.filter((name) => matchesFormat("idn-hostname", name) !== byLibrary(name))).toEqual([]);
  expect(names.filter(byLibrary).length).toBeGreaterThan(300);
});
