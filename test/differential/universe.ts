// The few names and values that random schemas speak of, and every small document made of them.
import { type Instance, instanceOf } from "../support/hyperjump.js";

export const NAMES = ["a", "b", "ab"];
const LEAVES = [0, 1, "a"];

function words(letters: readonly unknown[], longest: number): unknown[][] {
  if (longest === 0) return [[]];
  return [[], ...letters.flatMap((first) => words(letters, longest - 1).map((rest) => [first, ...rest]))];
}

function objects(names: readonly string[], values: readonly unknown[]): object[] {
  const [name, ...others] = names;
  if (name === undefined) return [{}];
  return objects(others, values).flatMap((rest) => [rest, ...values.map((value) => ({ [name]: value, ...rest }))]);
}

export const VALUES = [
  null,
  true,
  false,
  0,
  1,
  2,
  1.5,
  -1,
  "",
  "a",
  "b",
  "ab",
  [],
  [0],
  [0, 1],
  ["a"],
  {},
  { a: 0 },
  { a: 1, b: "a" },
];
const NUMBERS = [-3, -2, -1.5, -0.5, 0.25, 0.5, 0.75, 2.5, 3, 3.5, 4, 4.5, 5, 6, 9, 12];
const STRINGS = [
  ...words(["a", "b", "1"], 3).map((word) => word.join("")),
  "aaaa",
  "abab",
  "c",
  "A",
  "\n",
  "😀",
  "a😀",
  "10.0.0.1",
  "2020-01-01T00:00:00Z",
];
const NESTED = [null, true, 2, 1.5, "", "b", "ab", [], [0], ["a", 1], [[]], {}, { a: 0 }, { b: "a" }, { a: {} }];
const ARRAYS = [
  ...words(LEAVES, 3),
  ...words([0, "a"], 4).filter((word) => word.length === 4),
  ...NESTED.flatMap((value) => [[value], [value, value], [0, value], [value, "a"]]),
  [0, 1, "a", null],
];
const OBJECTS = [
  ...objects(NAMES, LEAVES),
  ...objects(["a", "b"], [0, "a"]).flatMap((rest) => [
    { c: 0, ...rest },
    { ba: "a", ...rest },
  ]),
  ...NESTED.flatMap((value) => [{ a: value }, { b: value }, { c: value }, { a: value, b: 0 }]),
  { "": 0 },
  { a: 0, b: 0, ab: 0, c: 0 },
];

export interface Document {
  value: unknown;
  instance: Instance;
}

const documents = new Map<string, Document>();

/** A value as it reads back from JSON. Equal values give one document, which a schema then need judge only once. */
export function documentOf(written: unknown): Document {
  const text = JSON.stringify(written);
  let document = documents.get(text);
  if (document === undefined) {
    const value = JSON.parse(text);
    document = { value, instance: instanceOf(value) };
    if (documents.size < 10_000) documents.set(text, document);
  }
  return document;
}

function universe(values: unknown[]): Document[] {
  return [...new Set([...VALUES, ...values].map(documentOf))];
}

/** The keywords of one type meet each other only if a schema keeps to them, so each family of schemas has a theme. */
export const UNIVERSES = {
  number: universe(NUMBERS),
  string: universe(STRINGS),
  array: universe(ARRAYS),
  object: universe(OBJECTS),
};

export type Theme = keyof typeof UNIVERSES;
