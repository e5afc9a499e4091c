import { type StringCondition, stringSampler } from "../../automata/index.js";
import { memo } from "../../automata/memo.js";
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
  "a b c",
  " A ",
  "a,b",
  "a\nb",
  'a"\\',
  "é",
  "e\u0301",
  "😀",
];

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

export const stringEdges = perSpace((space): string[] => AWKWARD.filter((text) => space.accepts(text)));

export function drawString(space: Space): Draw {
  const [minLength, maxLength] = space.range("Length");
  const conditions = space.nodes.flatMap((node) =>
    (["format", "pattern"] as const).flatMap((kind): StringCondition[] => {
      const source = node[kind];
      return source === undefined ? [] : [{ kind, source, negated: false }];
    }),
  );
  if (conditions.length > 0) {
    // The solver's budget bounds the search, which the sampler then repeats.
    if (space.smallest === undefined) return () => undefined;
    const sample = samplerFor(JSON.stringify([conditions, minLength, maxLength]));
    return (random) => sample?.((bound) => random.nextInt(0, bound - 1));
  }
  const edges = stringEdges(space);
  return (random) => {
    if (edges.length > 0 && oneIn(random, 6)) return pick(random, edges);
    return text(random, lengthWithin(random, minLength, maxLength));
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
