import { ancestry } from "../../space/spots.js";
import { labelOf, nodesOf } from "../meaning/labels.js";
import { PARTS, partNamed, timeAt } from "../meaning/times.js";
import { APPENDICES, LAYOUTS, SEQUENCES } from "../meaning/vocabulary.js";
import { rootsOf, SYNONYM, wordLikeness } from "../meaning/words.js";
import { forkOf } from "../trace/forks.js";
import { isTuple, type Leaf } from "../trace/leaves.js";
import { groupedBy, pairsOf } from "../trace/survey.js";
import type { Flow } from "../trace/trace.js";
import { type Expectation, nameOf } from "./expectation.js";

/** Fields stand in a text or a tuple in the order that its description gives, or else in the customary one. */
export const partsInOrder: Expectation = function* ({ traces }) {
  for (const [end, side] of [
    ["to", "from"],
    ["from", "to"],
  ] as const) {
    const wholeOf = ({ [end]: leaf }: Flow) =>
      Array.isArray(leaf.above?.spot.value) && (end === "to" || isTuple(leaf.above.here)) ? leaf.above.spot : leaf;
    for (const run of traces) {
      for (const pair of groupedBy(run.flows, wholeOf).flatMap((parts) => [...pairsOf(parts.slice(0, 8))])) {
        const entries = new Set(pair.map((flow) => entryOf(flow[side])).filter(Boolean));
        const fork = entries.size < 2 ? forkOf(...pair, end) : undefined;
        const [a, b] = fork?.isRising ? pair : [pair[1], pair[0]];
        const reason = fork && whyReversed(fork.whole, a[side], b[side]);
        if (!reason) continue;
        const order = `${nameOf(a[side])} before ${nameOf(b[side])}`;
        const deed = `${end === "to" ? `writes ${order} in` : `reads ${order} from`} ${nameOf(fork.whole)}, where ${reason} has them the other way round`;
        yield { kind: "placement", about: [a.from, b.from], run, shown: [a.to, b.to], deed };
      }
    }
  }
};

/** The item or map entry that a leaf belongs to, if any. */
function entryOf({ path, segments }: Leaf): string {
  return segments.slice(0, Math.max(0, path.split("/").lastIndexOf("*"))).join("/");
}

function whyReversed(whole: Leaf, first: Leaf, second: Leaf): string | undefined {
  const only = (a: Leaf, b: Leaf) => labelOf(a).words.filter((word) => !labelOf(b).words.includes(word));
  const sides = [only(first, second), only(second, first)];
  if (sides.flat().length === 0) return undefined;
  const { name, text } = labelOf(whole);
  const [isFirstAdded, isSecondAdded] = sides.map((words) => words.some((word) => rootsOf(APPENDICES).includes(word)));
  if (isFirstAdded && !isSecondAdded && /first/i.test(text)) return "its description";
  // A time may be worked out from fields that are no parts of it.
  if (timeAt(whole, whole.value ?? null) && [first, second].some((leaf) => partNamed(leaf) < 0)) return undefined;
  if (/\b(?:after|follows|preceded|reverse)/i.test(text)) return undefined;

  const layout = text
    .replace(/(?<=HH:)MM/, "mm")
    .replace(/YYYY|MM|DD|HH|\bmm\b|\bss\b|\bSS\b|RR|GG|BB/g, (token) => ` ${LAYOUTS[token]} `);
  const isDate = nodesOf(whole).some(({ format }) => format?.startsWith("date"));
  const isGeoJson = ancestry(whole).some((spot) => /geojson/i.test(labelOf(spot).text));
  // `Doe, Jane` is as customary as `Jane Doe`.
  const isCustomary = !(typeof whole.value === "string" && whole.value.includes(", ")) && !/sort/i.test(name + text);
  const orders: [said: string, reason: string][] = [
    [isDate ? PARTS.join() : "", "its format"],
    [layout, "its description"],
    [name, "its name"],
    [isGeoJson ? "longitude latitude" : "", "GeoJSON"],
    ...(isCustomary ? SEQUENCES : []).map((sequence): [string, string] => [sequence, "the usual order"]),
  ];
  for (const [said, reason] of orders) {
    const [a = -1, b = -1] = sides.map((words) => placeIn(rootsOf(said), words));
    if (b >= 0 && a > b) return reason;
    if (reason === "its description" ? a >= 0 || b >= 0 : a >= 0 && b >= 0) return undefined;
  }
  return undefined;
}

/** Where a text has one of the words, or else a synonym. `a` and `to` are in any sentence, and stand for no other. */
function placeIn(roots: readonly string[], words: readonly string[]): number {
  const likenesses = roots.map((root) => Math.max(0, ...words.map((word) => wordLikeness(word, root))));
  const exact = likenesses.findIndex((like) => like > SYNONYM);
  return exact >= 0
    ? exact
    : roots.findIndex((root, at) => likenesses[at] && !/^(?:a|to|from|in|nam|text)$/.test(root));
}
