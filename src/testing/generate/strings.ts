import { type StringCondition, stringSampler } from "../../automata/index.js";
import { memo } from "../../automata/memo.js";
import { codePointLength } from "../../json/value.js";
import { perSpace, type Space } from "../space/space.js";
import { type Draw, oneIn, pick, type Random } from "./random.js";

/** Text that code tends to mistake for something else, or to tidy. */
const AWKWARD = [
  "",
  " ",
  "a",
  "0",
  "007",
  "false",
  "null",
  "constructor",
  "100%",
  "a b c",
  " A ",
  "a,b",
  "a\nb",
  'a"\\',
  "é",
  "e\u0301",
  "😀",
];

const AWKWARD_BY_FORMAT = new Map([
  ["date", ["2024-02-29", "2023-01-31", "2023-12-31", "1970-01-01", "1969-12-31", "2038-01-20"]],
  [
    "date-time",
    ["2024-02-29T12:00:00Z", "2023-12-31T23:59:59.999-08:00", "2024-01-01T00:00:00+05:30", "1970-01-01T00:00:00Z"],
  ],
  ["time", ["00:00:00Z", "12:00:00+05:30", "23:59:59.999Z"]],
  ["email", ["First.Last+tag@mail.example.org"]],
  ["uri", ["https://user@example.org:8443/a%20b/c.d?e=1&e=2#f", "http://example.org", "urn:example:a"]],
]);

const LOWER = [..."abcdefghijklmnopqrstuvwxyz"];
const PLAIN = [...LOWER, ...LOWER, ..."ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789      -_.,"];
const ALPHABETS = [
  LOWER,
  PLAIN,
  PLAIN,
  PLAIN,
  [...PLAIN, ..."\t\n\"'\\/:;<>&%$@#|=+*?()[]{}"],
  [...LOWER, ..." éßİЖ中😀𝒳"],
];

/** One pattern or format recurs all over a schema, and its sampler learns as it goes. JSON spells Infinity as null. */
const samplerFor = memo((query) => {
  const [conditions, minLength, maxLength] = JSON.parse(query);
  return stringSampler({ conditions, minLength, maxLength: maxLength ?? Infinity, excluded: new Set() }, () => {});
});

export const stringEdges = perSpace((space): string[] =>
  [...AWKWARD, ...space.nodes.flatMap(({ format = "" }) => AWKWARD_BY_FORMAT.get(format) ?? [])].filter((text) =>
    space.accepts(text),
  ),
);

export function drawString(space: Space): Draw {
  const [minLength, maxLength] = space.range("Length");
  const conditions: StringCondition[] = [];
  for (const { format, pattern } of space.nodes) {
    if (format !== undefined) conditions.push({ kind: "format", source: format, negated: false });
    if (pattern !== undefined) conditions.push({ kind: "pattern", source: pattern, negated: false });
  }
  if (minLength > maxLength) return () => undefined;
  if (conditions.length > 0) {
    // The solver's budget bounds the search, which the sampler then repeats. A format alone is always quick.
    const isQuick = conditions.length === 1 && conditions[0]?.kind === "format" && minLength === 0;
    if (!isQuick && space.smallest === undefined) return () => undefined;
    const sample = samplerFor(JSON.stringify([conditions, minLength, maxLength]));
    return (random) => sample?.((bound) => random.nextInt(0, bound - 1));
  }
  return (random) => {
    const edge = oneIn(random, 6) ? pick(random, AWKWARD) : undefined;
    const length = edge === undefined ? -1 : codePointLength(edge);
    return length >= minLength && length <= maxLength ? edge : text(random, lengthWithin(random, minLength, maxLength));
  };
}

function lengthWithin(random: Random, least: number, most: number): number {
  const roll = random.nextInt(0, 39);
  if (roll < 2) return least;
  if (roll < 4 && most - least <= 300) return most;
  return random.nextInt(least, Math.min(most, least + (roll === 4 ? 300 : 16)));
}

function text(random: Random, length: number): string {
  const alphabet = pick(random, ALPHABETS);
  let result = "";
  // One draw has bits enough for four characters.
  for (let index = 0, bits = 0; index < length; index++, bits = Math.floor(bits / alphabet.length)) {
    if (index % 4 === 0) bits = random.nextInt(0, 2 ** 31 - 1);
    result += alphabet[bits % alphabet.length];
  }
  return result;
}
