import { labelOf } from "../meaning/labels.js";
import { COMPLEMENTS, SIGNS } from "../meaning/vocabulary.js";
import { matches, polarity, rootsOf, topicsOf } from "../meaning/words.js";
import { choicesIn, type Leaf } from "../trace/leaves.js";
import type { Flow } from "../trace/trace.js";
import { type Expectation, misconverted, samplesOf } from "./expectation.js";

/** A number's sign agrees with the enum value or flag that stands for it on the other side. */
export const rightSigns: Expectation = function* ({ routes }) {
  for (const flows of routes.values()) {
    for (const [flow, sample] of samplesOf(flows)) {
      const { from, to } = flow;
      const isSigned = typeof sample.output === "number";
      const [number, amount, choice, value] = isSigned
        ? [to, sample.output, from, sample.input]
        : [from, sample.input, to, sample.output];
      if (typeof amount !== "number" || typeof value === "number" || !choicesIn(choice.space)) break;
      // An enum picks the sign only of a number that has both, and that is another's magnitude.
      const amounts = flow.samples.map((each) => Number(isSigned ? each.output : each.input));
      if (amount === 0 || !amounts.some((each) => each === -amount) || (isSigned && !number.space.accepts(-1)))
        continue;
      const sign =
        typeof value === "boolean"
          ? signOf(number, labelOf(choice).name) * (value ? 1 : -1)
          : signOf(number, String(value));
      if (sign * amount >= 0 || (isSigned && hasSignedSource(flow, flows, routes))) continue;
      yield misconverted(
        flow,
        sample,
        `${JSON.stringify(value)} stands for a ${sign > 0 ? "positive" : "negative"} number`,
      );
      break;
    }
  }
};

function hasSignedSource({ to }: Flow, own: Flow[], routes: ReadonlyMap<string, Flow[]>): boolean {
  return [...routes.values()].some(
    (flows) => flows !== own && flows.some((flow) => flow.to === to && Number(flow.from.value) < 0),
  );
}

/** The sign that a number's description gives to a word, as in `negative for refunds`, or else the usual one. */
function signOf(number: Leaf, word: string): number {
  const clauses = labelOf(number)
    .text.split(/[,;.]|\b(?:and|but|while)\b/)
    .filter((clause) => /positive|negative/i.test(clause));
  const signs = clauses.map((clause) => {
    const sign = /negative/i.test(clause) ? -1 : 1;
    const topics = topicsOf(clause);
    return (
      sign * (matches(rootsOf(word), topics) > 0 ? 1 : Math.min(0, ...topics.map((topic) => polarity(word, topic))))
    );
  });
  if (clauses.length > 0) return signs.find(Boolean) ?? 0;
  return Math.sign(
    SIGNS.reduce(
      (sum, words, side) => sum + (side ? -1 : 1) * Number(rootsOf(words).some((root) => rootsOf(word).includes(root))),
      0,
    ),
  );
}

/** A share whose name turns into its complement, as `opacity` into `transparency`, does not keep its value. */
export const complementsTaken: Expectation = function* (survey) {
  for (const flows of survey.routes.values()) {
    const [first] = flows as [Flow];
    const [old, now] = [first.from, first.to].map((leaf) => rootsOf(labelOf(leaf).name)) as [string[], string[]];
    const isTurned = COMPLEMENTS.some((line) => {
      const [a, b] = line
        .split("|")
        .map((side) => [old, now].map((name) => rootsOf(side).some((root) => name.includes(root))).join());
      return [a, b].sort().join() === "false,true,true,false";
    });
    const samples = samplesOf(flows);
    const isKept = samples.every(([, { input, output }]) => typeof input === "number" && input === output);
    if (isTurned && isKept && samples[0] && survey.isDirect(first))
      yield misconverted(...samples[0], "the one name is the complement of the other");
  }
};
