import { labelOf, nodesOf } from "../meaning/labels.js";
import { SEQUENCES } from "../meaning/vocabulary.js";
import { rootsOf, wordLikeness } from "../meaning/words.js";
import type { Leaf } from "../trace/leaves.js";
import { pairsOf } from "../trace/survey.js";
import { type Expectation, nameOf } from "./expectation.js";
import { compositesOf } from "./positions.js";

const LAYOUT_WORDS: Readonly<Record<string, string>> = {
  YYYY: "year",
  MM: "month",
  DD: "day",
  HH: "hour",
  mm: "minute",
  ss: "second",
  SS: "second",
  RR: "red",
  GG: "green",
  BB: "blue",
};

/** Fields stand in a text or a tuple in the order that its description gives, or else in the customary one. */
export const partsInOrder: Expectation = function* ({ traces }) {
  for (const trace of traces) {
    for (const { whole, side, parts } of compositesOf(trace)) {
      for (const [a, b] of pairsOf(parts.slice(0, 8))) {
        const reason = whyReversed(whole, a[side], b[side]);
        if (reason === undefined) continue;
        const [first, second] = [nameOf(a[side]), nameOf(b[side])];
        const deed = side === "from" ? `writes ${first} before ${second} in` : `reads ${first} before ${second} from`;
        const shown = [a.to.segments, b.to.segments];
        yield {
          kind: "placement",
          sources: [a.from, b.from],
          run: trace,
          shown,
          deed: `${deed} ${nameOf(whole)}, where ${reason} has them the other way round`,
        };
      }
    }
  }
};

function whyReversed(whole: Leaf, first: Leaf, second: Leaf): string | undefined {
  const only = (a: Leaf, b: Leaf) => labelOf(a).words.filter((word) => !labelOf(b).words.includes(word));
  const sides = [only(first, second), only(second, first)];
  const placesIn = (text: string): number[] => {
    const roots = rootsOf(text);
    const find = (words: string[], least: number) =>
      roots.findIndex((root) => words.some((word) => wordLikeness(word, root) >= least));
    // `a` and `to` are words of any sentence, and so count only as themselves.
    return sides.map((words) =>
      find(words, 0.9) >= 0
        ? find(words, 0.9)
        : roots.findIndex(
            (root) => !/^(?:a|to|from|in|nam|text)$/.test(root) && words.some((word) => wordLikeness(word, root) > 0),
          ),
    );
  };
  const isReversed = ([a = -1, b = -1]: number[]) => b >= 0 && a > b;
  const { name, text } = labelOf(whole);
  const isDate = nodesOf(whole).some(({ format }) => format?.startsWith("date"));
  const layout = text
    .replace(/(?<=HH:)MM/, "mm")
    .replace(/YYYY|MM|DD|HH|\bmm\b|\bss\b|\bSS\b|RR|GG|BB/g, (token) => ` ${LAYOUT_WORDS[token]} `);
  if (/\b(?:after|follows|preceded|reverse)/i.test(text)) return undefined;
  for (const [said, reason] of [
    [isDate ? "year month day hour minute second" : "", "its format"],
    [layout, "its description"],
    [name, "its name"],
  ] as const) {
    const places = placesIn(said);
    if (places.every((place) => place >= 0)) return isReversed(places) ? reason : undefined;
    if (said === layout && places.some((place) => place >= 0)) return undefined;
  }
  // `Doe, Jane` is as customary as `Jane Doe`.
  const isListed = typeof whole.value === "string" && whole.value.includes(", ");
  return !isListed && !/sort/i.test(name + text) && SEQUENCES.some((sequence) => isReversed(placesIn(sequence)))
    ? "the usual order"
    : undefined;
}
