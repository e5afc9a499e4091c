import { oncePer } from "../../../collections/once.js";
import { formatPointer } from "../../../json/pointer.js";
import { labelOf } from "../meaning/labels.js";
import { likeness, matches, polarity, rootsOf, SYNONYM, topicsOf } from "../meaning/words.js";
import type { Leaf } from "../trace/leaves.js";
import { pairsOf, type Survey } from "../trace/survey.js";
import type { Flow } from "../trace/trace.js";
import { type Expectation, nameOf } from "./expectation.js";

type Words = (leaf: Leaf) => readonly string[];

const byName: Words = (leaf) => labelOf(leaf).words;
const byText: Words = oncePer((leaf: Leaf) => [...new Set(topicsOf(labelOf(leaf).text))]);
const byBoth: Words = oncePer((leaf: Leaf) => [...new Set([...byName(leaf), ...byText(leaf)])]);
const labelKey = (leaf: Leaf): string => `${byName(leaf)} ${labelOf(leaf).text}`;
const keepsLabel = ({ from, to }: Flow): boolean => labelKey(from) === labelKey(to);

/** Two values do not arrive at each other's fields. */
export const noSwap: Expectation = function* (survey) {
  const judged = new Set<string>();
  for (const trace of survey.traces) {
    if (trace.flows.every(keepsLabel)) continue;
    const hinted = new Set<Flow>();
    const direct = trace.flows.filter((flow) => survey.isDirect(flow));
    const flows = new Map(direct.map((flow) => [`${labelKey(flow.from)} → ${labelKey(flow.to)}`, flow]));
    const moved = new Set(direct.filter((flow) => !keepsLabel(flow)));
    for (const [[first, a], [second, b]] of pairsOf([...flows])) {
      if ((!moved.has(a) && !moved.has(b)) || typeof a.to.value !== typeof b.to.value) continue;
      // A value that is copied to a second field is not missing from its own.
      const reaches = (x: Flow, y: Flow) => flows.has(`${labelKey(x.from)} → ${labelKey(y.to)}`);
      if (reaches(a, b) || reaches(b, a) || judged.size === judged.add(`${first} ${second}`).size) continue;
      const evidence = isStated(survey, a) && isStated(survey, b) ? undefined : crossing(a, b);
      // Fields that are moved on in a circle give a hint for each pair, and no more.
      const closesCircle = evidence === "hint" && hinted.has(a) && hinted.has(b);
      if (evidence === "hint") hinted.add(a).add(b);
      if (evidence !== "plain" && !closesCircle) continue;
      const run = a.samples.find(({ output }) => output !== b.to.value) ?? trace;
      const moves = [a, b].map(({ from, to }) => `${nameOf(from)} at ${nameOf(to)}`).join(" and ");
      const deed = `puts ${moves}, where their names or descriptions pair them the other way round`;
      yield { kind: "placement", about: [a.from, b.from], run, shown: [a.to, b.to], deed };
    }
  }
};

/** An operation that moves a value says so in so many words. */
function isStated({ reader }: Survey, { from, to }: Flow): boolean {
  const [before, after] = [formatPointer(from.segments), formatPointer(to.segments)];
  return before !== after && reader.version.step?.placeAfter(before) === after;
}

function crossing(a: Flow, b: Flow): "plain" | "hint" | undefined {
  const [names, texts, both] = [contrast(a, b, byName), contrast(a, b, byText), contrast(a, b, byBoth)];
  // Descriptions that were carried over word for word outweigh names.
  if (texts.lead >= 1.5) return "plain";
  if (texts.lead <= -0.5) return undefined;
  if (typeof a.from.value === "boolean" && typeof b.from.value === "boolean") {
    const akin = (x: Flow, y: Flow) => Math.abs(polarity(labelOf(x.from).name, labelOf(y.to).name));
    if (akin(a, b) + akin(b, a) === 2 && akin(a, a) + akin(b, b) === 0) return "plain";
  }
  if (both.lead <= 0 || names.lead < 0) return undefined;
  return names.lead > SYNONYM || names.isMutual || both.isMutual ? "plain" : names.lead > 0 ? "hint" : undefined;
}

/**
 * Holds the words that tell two sources apart against those that tell their targets apart. `lead` is how much better,
 * from -2 to 2, they pair crosswise. `isMutual` says that each source is more like the other's target than any is like its own.
 */
function contrast(a: Flow, b: Flow, wordsOf: Words): { lead: number; isMutual: boolean } {
  const only = (x: Leaf, y: Leaf) => wordsOf(x).filter((word) => !wordsOf(y).includes(word));
  const [fromA, fromB, toA, toB] = [only(a.from, b.from), only(b.from, a.from), only(a.to, b.to), only(b.to, a.to)];
  return {
    lead: likeness(fromA, toB) + likeness(fromB, toA) - likeness(fromA, toA) - likeness(fromB, toB),
    isMutual: Math.min(matches(fromA, toB), matches(fromB, toA)) > Math.max(matches(fromA, toA), matches(fromB, toB)),
  };
}

/** A value does not pass by a field that has its name, and that nothing else fills. */
export const noStray: Expectation = function* (survey) {
  for (const route of survey.routes) {
    const { from, to, ingredients } = route;
    const isNamesake = (leaf: Leaf) =>
      likeness(byName(from), byName(leaf)) >= 0.9 ||
      (leaf.above?.spot === to.above?.spot &&
        likeness(rootsOf(labelOf(from).name), rootsOf(labelOf(leaf).name)) >= 0.9);
    if (from.isKey || ingredients.length > 0 || isNamesake(to) || isStated(survey, route)) continue;
    const isHome = (leaf: Leaf) =>
      survey.routesAt("to", leaf).length === 0 &&
      isNamesake(leaf) &&
      leaf.space.accepts(to.value ?? null) &&
      (byText(leaf).length === 0 || likeness(byText(from), byText(leaf)) >= 0.5) &&
      likeness(byBoth(from), byText(to)) <= likeness(byBoth(from), byText(leaf));
    const run = survey.traces.find(({ targets }) => targets.includes(to));
    const home = run?.targets.find(isHome);
    if (!run || !home) continue;
    const deed = `puts ${nameOf(from)} at ${nameOf(to)}, and not at ${nameOf(home)}, which has its name`;
    yield { kind: "placement", about: [from], run, shown: [to], deed };
  }
};
