import { memo } from "../../../automata/memo.js";
import { wordsOf } from "../../../compat/align/words.js";
import { kinshipOf } from "../../../compat/upgrade/names.js";
import { choicesIn, type Leaf } from "../trace/leaves.js";
import { glossOf, labelOf, rewordingOf } from "./labels.js";
import { TRUTHS } from "./vocabulary.js";
import { gradeOf, isNegative, likeness, MIDDLE, polarity, poleIn, rootsOf, SYNONYM, topicsOf } from "./words.js";

/** One of the few values of a place, with what it says. */
export interface Term {
  readonly leaf: Leaf;
  readonly value: string | number | boolean;
  /** For a flag, also one that is spelt `"yes"` or `1`. */
  readonly truth?: boolean | undefined;
  /** Its own spelling, and what the schema says that it means. */
  readonly texts: readonly string[];
}

export function termOf(leaf: Leaf, value: Term["value"]): Term {
  const choices = choicesIn(leaf.space)?.filter((each) => each !== null) ?? [];
  const gloss = glossOf(leaf, value);
  const isCode =
    /(?:status|state|code|type|kind|level|mode)$/i.test(labelOf(leaf).name) || (gloss && !poleIn(TRUTHS, gloss));
  const truthOf = (each: unknown) =>
    /^\w+$/.test(`${each}`) && rootsOf(`${each}`).length === 1 ? poleIn(TRUTHS, `${each}`) : 0;
  const isFlag =
    choices.length === 2 && truthOf(choices[0]) * truthOf(choices[1]) < 0 && !(typeof value === "number" && isCode);
  if (isFlag || typeof value === "boolean") return { leaf, value, truth: truthOf(value) > 0, texts: [] };
  // A word that all values have, as in `STATUS_OPEN` and `STATUS_PAID`, tells none from another.
  const own = wordsOf(`${value}`).filter((word) => !choices.every((each) => wordsOf(`${each}`).includes(word)));
  const isShortened = own.length < wordsOf(`${value}`).length;
  const spellings = typeof value === "string" ? [isShortened ? own.join(" ") : "", value] : [];
  return { leaf, value, texts: [...spellings, gloss].filter(Boolean) };
}

/** From 1, where two terms say the same, down to -1, where a flag and the other contradict each other. */
export function agreement(a: Term, b: Term): number {
  const sign = ({ truth }: Term) => (truth === false ? -1 : 1);
  if (a.truth !== undefined && b.truth !== undefined) {
    const [ours, theirs] = [labelOf(a.leaf), labelOf(b.leaf)];
    const isRedefined = ours.name === theirs.name && rewordingOf(a.leaf, b.leaf).some(isNegative);
    // In `{ "disabled": { "cache": true } }`, the sense is in the name above.
    const sense =
      polarity(ours.words.join(" "), theirs.words.join(" ")) ||
      (isDenied(a) || isDenied(b) ? 0 : polarity(ours.name, theirs.name));
    return isRedefined ? 0 : sign(a) * sign(b) * sense;
  }
  const [flag, other] = a.truth === undefined ? [b, a] : [a, b];
  if (flag.truth !== undefined) {
    const senses = other.texts.map((text) => {
      const { name } = labelOf(flag.leaf);
      if (text === labelOf(other.leaf).name) return polarity(name, text);
      const inField = polarity(name, `${labelOf(other.leaf).name} ${text}`);
      // In a list of denied rights, an item says the reverse of its name.
      return isDenial(labelOf(other.leaf).name) ? inField : polarity(name, text) || inField;
    });
    return sign(flag) * (senses.find(Boolean) ?? 0);
  }
  return Math.max(0, ...a.texts.flatMap((ours) => b.texts.map((theirs) => textLikeness(ours, theirs))));
}

function isDenial(name: string): boolean {
  return polarity(name, "enabled") < 0 || polarity(name, `enabled ${rootsOf(name).at(-1)}`) < 0;
}

function isDenied({ leaf }: Term): boolean {
  return leaf.above !== undefined && isDenial(labelOf(leaf.above.spot).name);
}

/** A table asks this of each pair of its values many times. */
export const textLikeness = (a: string, b: string): number => likenessTo(a)(b);
const likenessTo = memo((a) => memo((b) => compareTexts(a, b)));

function compareTexts(a: string, b: string): number {
  const kinship = kinshipOf(a, b);
  if (kinship !== undefined && kinship !== "similar") return kinship === "abbreviated" ? 0.9 : 1;
  const [ours, theirs] = [a, b].map((text) => (topicsOf(text).length > 0 ? topicsOf(text) : rootsOf(text))) as [
    string[],
    string[],
  ];
  // `+1` and `-1` have the same word.
  if (ours.join() === theirs.join() && /^\W|\W$/.test(a + b) && !/[a-z]{3}/i.test(a)) return 0;
  return polarity(a, b) < 0
    ? 0
    : Math.max(
        likeness(ours, theirs),
        kinship === "similar" && ours.length !== theirs.length && ours.length + theirs.length <= 3 ? SYNONYM : 0,
      );
}

/** Whether one term is a code of up to three letters for the other, as `N` is for `north`. */
export function isCodeFor(a: Term, b: Term): boolean {
  const [code = "", word = ""] = [a, b]
    .map(({ value }) => wordsOf(String(value)).join(""))
    .sort((x, y) => x.length - y.length);
  return /^[a-z]{1,3}$/.test(code) && word.length > code.length && new RegExp(`^${[...code].join(".*")}`).test(word);
}

/** The number in `3` or `"P3"`. */
export function numberIn({ value }: Term): number | undefined {
  const digits = /^[a-z_-]{0,8}(\d+)$/i.exec(String(value))?.[1];
  return typeof value === "number" ? value : digits === undefined ? undefined : Number(digits);
}

/** How high each term stands among the others. Numbers go the way that a gloss such as `1 is highest` points. */
export function gradesOf(terms: readonly Term[]): (number | undefined)[] {
  const grades = terms.map(({ texts }) => texts.map(gradeOf).find((grade) => grade !== undefined));
  const numbers = terms.map(numberIn);
  if (grades.every((grade) => grade !== undefined) || numbers.includes(undefined)) return grades;
  const middle = (Math.min(...(numbers as number[])) + Math.max(...(numbers as number[]))) / 2;
  const votes = new Set(
    grades
      .map((grade, index) => Math.sign(((grade ?? MIDDLE) - MIDDLE) * ((numbers[index] as number) - middle)))
      .filter(Boolean),
  );
  const [, end, degree] =
    /(lower|smaller|higher|larger|greater)\b[^.;]*?\b(more|less|higher|lower)\b/i.exec(
      terms[0] ? labelOf(terms[0].leaf).text : "",
    ) ?? [];
  if (end && degree) votes.add(/^[ls][om]/i.test(end) === /less|lower/i.test(degree) ? 1 : -1);
  if (votes.size === 0 && terms.every(({ value }) => /^(?:p|sev)[_-]?\d$/i.test(`${value}`))) votes.add(-1);
  const [direction] = votes;
  return direction !== undefined && votes.size === 1 ? numbers.map((n) => direction * (n as number)) : grades;
}
