import type { Random } from "../support/random.js";

const ATOMS = ["a", "a", "b", "b", "-", ".", "[ab]", "[^a]", "\\w", "\\W", "😀", "[\\ud83d]", "[\\ude00]", "[^]", "[]"];
const ASSERTIONS = ["^", "^", "$", "$", "\\b", "\\B"];
const QUANTIFIERS = ["*", "+", "?", "*?", "{2}", "{0,2}", "{2,3}", "{2,}", "{1,17}", "{0}"];
const LOOKS = ["(?=", "(?!", "(?<=", "(?<!"];
const LETTERS = ["a", "b", "-", "\n", "😀", "\ud83d", "\ude00"];

export function randomPattern(random: Random, backReferences: boolean): string {
  let groups = 0;
  const element = (depth: number): string => {
    const kind = random.below(depth > 0 ? 10 : 6);
    if (kind === 0) return random.pick(ASSERTIONS);
    if (kind === 6) return `${random.pick(LOOKS)}${options(depth - 1)})`;
    if (kind > 6) groups++;
    const isReference = backReferences && groups > 0 && kind < 3;
    const atom =
      kind > 6 ? `(${options(depth - 1)})` : isReference ? `\\${1 + random.below(groups)}` : random.pick(ATOMS);
    return random.oneIn(3) ? atom + random.pick(QUANTIFIERS) : atom;
  };
  const options = (depth: number): string =>
    random
      .list(1, random.oneIn(3) ? 3 : 1, () => random.list(random.oneIn(6) ? 0 : 1, 3, () => element(depth)).join(""))
      .join("|");
  const body = options(random.below(3));
  return random.oneIn(2) ? `^(?:${body})$` : body;
}

function textsOver(letters: string[], longest: number): string[] {
  return longest === 0
    ? [""]
    : ["", ...textsOver(letters, longest - 1).flatMap((text) => letters.map((letter) => letter + text))];
}

export const TEXTS = [
  ...new Set([...textsOver(LETTERS, 2), ...textsOver(["a", "b", "-"], 4), ...textsOver(["a", "b"], 5)]),
];
