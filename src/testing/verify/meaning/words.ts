import { memo } from "../../../automata/memo.js";
import { wordsOf } from "../../../compat/align/words.js";
import { kinshipOf } from "../../../compat/upgrade/names.js";
import { AFFIRMERS, FILLERS, GRADES, NEGATORS, OPPOSITES, STATES, STOP_WORDS, SYNONYMS } from "./vocabulary.js";

/** How much a synonym counts, where the same word counts 1. */
export const SYNONYM = 0.75;

/** One spelling for `ship`, `shipped` and `shipping`. */
const rootOf = memo((word) =>
  word
    .replace(/(?<=..)ies$/, "y")
    .replace(/(?<=..[^su])s$/, "")
    .replace(/(?<=...)(?:ation|ated?|ing|ed|e)$|(?<=.....)(?:able|ion)$/, "")
    .replace(/(?<=..)([^aeiou])\1$/, "$1"),
);

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/).map(rootOf));
const polesOf = memo((line) => line.split("|").map(setOf));

const [fillers, affirmers, negators, stopWords] = [
  setOf(FILLERS),
  setOf(AFFIRMERS),
  setOf(NEGATORS),
  setOf(STOP_WORDS),
];
const states = STATES.map(polesOf);
const axes = [...states, ...OPPOSITES.map(polesOf)];
const synonyms = new Map<string, string[]>();
for (const group of [...axes.flat(), ...SYNONYMS.map(setOf)]) {
  for (const word of group) synonyms.set(word, [...(synonyms.get(word) ?? []), ...group]);
}
const grades = GRADES.map(setOf);

/** Two or three words that mean something else together. */
const PHRASES =
  /\b(?:opt(?:ed)? (?:in|out)|read only|in stock|out of stock|sold out|check (?:in|out)|drop off|dry run|pick up)\b/g;

/** The words of a name or a text, in lower case and without their endings. */
export const rootsOf = memo((text) =>
  wordsOf(text)
    .join(" ")
    .replace(PHRASES, (phrase) => phrase.replace(/^opted| /g, (part) => part.trim().slice(0, 3)))
    .split(" ")
    .filter(Boolean)
    .map(rootOf),
);

/** The roots of a sentence that tell something. */
export function topicsOf(text: string): string[] {
  return rootsOf(text).filter((root) => !stopWords.has(root));
}

/** From 1 for the same root, or its short form, down to 0. */
export function wordLikeness(a: string, b: string): number {
  if (a === b) return 1;
  const like = a[0] === b[0] && isShortForm(`${a} ${b}`) ? 0.9 : synonyms.get(a)?.includes(b) ? SYNONYM : 0;
  return like > 0 && axes.some((poles) => poleOf(poles, a) * poleOf(poles, b) < 0) ? 0 : like;
}

const isShortForm = memo((pair) => {
  const [short, long] = pair.split(" ").sort((a, b) => a.length - b.length) as [string, string];
  if (short.length >= 5 && long.length <= short.length + 3 && long.startsWith(short)) return true;
  return (
    short.length <= 6 && [...short].every((letter) => long.includes(letter)) && kinshipOf(short, long) === "abbreviated"
  );
});

/** How many of the words in `a` have their like in `b`. */
export function matches(a: readonly string[], b: readonly string[]): number {
  const count = (ours: readonly string[], theirs: readonly string[]) =>
    ours.reduce((sum, word) => sum + Math.max(0, ...theirs.map((other) => wordLikeness(word, other))), 0);
  return Math.min(count(a, b), count(b, a));
}

/** The share of the words of both that have their like in the other. */
export function likeness(a: readonly string[], b: readonly string[]): number {
  return (2 * matches(a, b)) / (a.length + b.length || 1);
}

function poleOf([positive, negative]: ReadonlySet<string>[], word: string): number {
  return positive?.has(word) ? 1 : negative?.has(word) ? -1 : 0;
}

/** 1 where a name has words from before the bar in a line of the vocabulary, and -1 for those after it. */
export function poleIn(line: string, name: string): number {
  return Math.sign(rootsOf(name).reduce((sum, root) => sum + poleOf(polesOf(line), root), 0));
}

/**
 * 1 where two names of a flag say the same, as `useCache` and `cacheEnabled` do, and -1 where one denies the other.
 * It is 0 where a word that might turn the sense round is not understood.
 */
export function polarity(a: string, b: string): number {
  const wordsIn = (name: string) => rootsOf(name).filter((root) => !fillers.has(root));
  const [left, right] = [wordsIn(a), wordsIn(b)];
  let sign = 1;
  /** Takes each pair of related words out of the two names, and says whether there was one. */
  const cancel = (relate: (ours: string, theirs: string) => number): boolean => {
    const { length } = left;
    for (const word of [...left]) {
      const other = right.find((each) => relate(word, each) !== 0);
      if (other === undefined) continue;
      sign *= relate(word, other);
      left.splice(left.indexOf(word), 1);
      right.splice(right.indexOf(other), 1);
    }
    return left.length < length;
  };
  const hasSame = cancel((x, y) => Number(x === y));
  const hasAxis = cancel(senseBetween);
  const hasCommon = cancel((x, y) => (isOperator(x) || isOperator(y) ? 0 : Math.sign(wordLikeness(x, y)))) || hasSame;
  const denials = [...left, ...right].filter((word) => negators.has(word)).length;
  if (denials % 2 === 1) sign = -sign;

  // Only one of the names may have further words that are no operators.
  const [own, other] = left.every(isOperator) ? [right, left] : [left, right];
  if (!other.every(isOperator)) return 0;
  const rest = own.filter((word) => !isOperator(word));
  const isRelated = hasCommon || hasAxis || (own.length > 0 && other.length > 0);
  const poles = rest.map((word) => states.map((each) => poleOf(each, word)).find(Boolean) ?? 0);
  if (poles.every(Boolean)) return isRelated ? poles.reduce((product, pole) => product * pole, sign) : 0;
  // A further noun, as in `muted` and `soundEnabled`, leaves the sense alone.
  const isNoun = (word: string) => !/^(?:un|dis|non)|less$|^only$|^fre$/.test(word) && senseBetween(word, word) === 0;
  return rest.every(isNoun) && (hasAxis || (denials > 0 && isRelated && (hasCommon || own.some(isOperator))))
    ? sign
    : 0;
}

/** -1 for a word and its denial or its opposite, and 1 for two words at one end of an axis. */
function senseBetween(a: string, b: string): number {
  const denies = (word: string, plain: string) =>
    plain.length > 2 && word !== plain && word.replace(/^(?:un|in|im|dis|non|de|no)/, "") === plain;
  return denies(a, b) || denies(b, a)
    ? -1
    : (axes.map((poles) => poleOf(poles, a) * poleOf(poles, b)).find(Boolean) ?? 0);
}

/** Whether a word of a description may turn its sense round. */
export function isNegative(word: string): boolean {
  return (
    negators.has(word) ||
    /^(?:fals|un|invert|opposit|revers|cannot)/.test(word) ||
    axes.some((poles) => poleOf(poles, word) < 0)
  );
}

function isOperator(word: string): boolean {
  return affirmers.has(word) || negators.has(word);
}

/** Where a text names a grade, such as `low` or `very high`: how high it is. */
export function gradeOf(text: string): number | undefined {
  const roots = rootsOf(text);
  const found = roots.map((root) => grades.findIndex((words) => words.has(root))).filter((grade) => grade >= 0);
  const [grade] = found;
  if (grade === undefined || roots.some((root) => negators.has(root) && root !== "off")) return undefined;
  // In `least urgent`, the first word decides. In `read_write` or `medium_high`, neither does.
  if (found.length > 1 && !/^\W*(?:least|lowest|most|highest)/i.test(text)) return undefined;
  return roots.some((root) => ["very", "extra", "x"].includes(root)) ? grade + Math.sign(grade - MIDDLE) / 2 : grade;
}

/** The grade of `medium`. */
export const MIDDLE = grades.findIndex((words) => words.has("medium"));
