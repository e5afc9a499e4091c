import { ancestry } from "../../space/spots.js";
import { labelOf, nodesOf } from "../meaning/labels.js";
import { partNamed, timeAt } from "../meaning/times.js";
import { APPENDICES, SEQUENCES } from "../meaning/vocabulary.js";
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
        if (entryOf(a[side]) !== entryOf(b[side]) && ![a, b].some((flow) => entryOf(flow[side]) === "")) continue;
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

/** The item or map entry that a leaf belongs to, if any. */
function entryOf({ path, segments }: Leaf): string {
  return segments.slice(0, path.split("/").lastIndexOf("*") + Number(!path.includes("*"))).join("/");
}

function whyReversed(whole: Leaf, first: Leaf, second: Leaf): string | undefined {
  const only = (a: Leaf, b: Leaf) => labelOf(a).words.filter((word) => !labelOf(b).words.includes(word));
  const sides = [only(first, second), only(second, first)];
  if (sides.every(({ length }) => length === 0)) return undefined;
  const [isFirstAdded, isSecondAdded] = sides.map((words) => words.some((word) => rootsOf(APPENDICES).includes(word)));
  if (isFirstAdded && !isSecondAdded && /first/i.test(labelOf(whole).text)) return "its description";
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
  // A time may be worked out from fields that are no parts of it.
  if (timeAt(whole, whole.value ?? null) && [first, second].some((leaf) => partNamed(leaf) < 0)) return undefined;
  const layout = text
    .replace(/(?<=HH:)MM/, "mm")
    .replace(/YYYY|MM|DD|HH|\bmm\b|\bss\b|\bSS\b|RR|GG|BB/g, (token) => ` ${LAYOUT_WORDS[token]} `);
  if (/\b(?:after|follows|preceded|reverse)/i.test(text)) return undefined;
  for (const [said, reason] of [
    [isDate ? "year month day hour minute second" : "", "its format"],
    [layout, "its description"],
    [name, "its name"],
    [
      /geojson/i.test(
        ancestry(whole)
          .map((spot) => labelOf(spot).text)
          .join(),
      )
        ? "longitude latitude"
        : "",
      "GeoJSON",
    ],
  ] as const) {
    const places = placesIn(said);
    if (places.every((place) => place >= 0)) return isReversed(places) ? reason : undefined;
    if (reason === "its description" && places.some((place) => place >= 0)) return undefined;
  }
  // `Doe, Jane` is as customary as `Jane Doe`.
  const isListed = typeof whole.value === "string" && whole.value.includes(", ");
  return !isListed && !/sort/i.test(name + text) && SEQUENCES.some((sequence) => isReversed(placesIn(sequence)))
    ? "the usual order"
    : undefined;
}
