import { jsonEqual } from "../../../json/equal.js";
import { numberLine } from "../../generate/numbers.js";
import { ancestry } from "../../space/spots.js";
import { meanTheSame } from "../differences.js";
import { hintsAtCounting, shiftBetween } from "../meaning/counting.js";
import { areNamesakes, haveOneName, nodesOf } from "../meaning/labels.js";
import { unitOf } from "../meaning/quantities.js";
import { isRoundingOf } from "../meaning/rounding.js";
import { timeAt } from "../meaning/times.js";
import { describeValue } from "../properties/property.js";
import { choicesIn, type Leaf } from "../trace/leaves.js";
import { groupedBy } from "../trace/survey.js";
import type { Sample } from "../trace/trace.js";
import { isSpecial } from "./amounts.js";
import { isCovered, ofEachSample } from "./expectation.js";

const UNCHANGED = "neither its name nor its schema gives it another meaning";

/** A text or a number whose name and description are what they were arrives as it is. */
export const namesakesKept = ofEachSample(({ from, ingredients }, survey) => {
  const isAlone = ingredients.length === 0 && survey.routesAt("from", from).length === 1;
  if (!isAlone || from.isKey || isCovered(survey.reader.loses, from)) return undefined;
  return (sample) =>
    sample.input !== sample.output &&
    areNamesakes(sample.from, sample.to) &&
    ([sample.input, sample.output].some((value) => typeof value === "number") ? isOtherNumber : isOtherText)(sample) &&
    UNCHANGED;
});

function isOtherText({ from, to, input, output }: Sample): boolean {
  if (typeof input !== "string" || from.space.shape !== to.space.shape) return false;
  return !timeAt(from, input) && !meanTheSame({ ...from, value: input }, output);
}

/** Other bounds, or another type, may point to another scale. */
function isOtherNumber({ from, to, input, output }: Sample): boolean {
  const [amount, now] = [Number(input), Number(output)];
  const hasUnit = [from, to].some((leaf) => unitOf(leaf).units.some((unit) => unit !== "ratio"));
  if (hasUnit || shiftBetween(from, to) || Number.isNaN(amount + now) || isSpecial(from, amount)) return false;
  const choices = choicesIn(from.space);
  if (choices && !jsonEqual(choices, choicesIn(to.space) ?? null)) return false;
  const [a, b] = [numberLine(from.space.around(input)), numberLine(to.space.around(output))];
  if (typeof input !== typeof output) {
    const [numeral, { step }] = typeof input === "number" ? [to, a] : [from, b];
    return typeof numeral.value === "string" && step === 1 && isDecimal(numeral) && amount !== now;
  }
  // A maximum such as 1 or 100 is the end of a scale. A larger one may be a mere limit.
  if (a.step !== b.step && Math.max(a.high, b.high) > 255) return false;
  const stretched = [b.low + ((amount - a.low) / (a.high - a.low)) * (b.high - b.low), (amount * b.high) / a.high];
  const moved = [amount + b.low - a.low, b.high + a.low - amount, b.low + a.high - amount];
  const scales = a.low === b.low && a.high === b.high ? [] : [...stretched, ...moved].filter(Number.isFinite);
  return ![amount, ...scales].some((exact) => isRoundingOf(now, exact));
}

function isDecimal(numeral: Leaf): boolean {
  return nodesOf(numeral).every(({ pattern = "\\d" }) => /\\d|0-9/.test(pattern) && !/\.|a-f/i.test(pattern));
}

/** A description that is only reworded is no reason to add or take one. */
export const noOffByOne = ofEachSample(({ from, to, samples, ingredients }, { reader }) => {
  if (ingredients.length > 0 || !haveOneName(from, to) || choicesIn(from.space) || isCovered(reader.loses, from))
    return undefined;
  const shiftOf = ({ input, output }: Sample) => Number(output) - Number(input);
  const allowed = shiftBetween(from, to) || numberLine(to.space).low - numberLine(from.space).low;
  const isOff = (flow: [Sample, ...Sample[]]) => {
    const shift = shiftOf(flow[0]);
    return Math.abs(shift) === 1 && shift !== allowed && flow.every((sample) => shiftOf(sample) === shift);
  };
  const [wrong] = groupedBy(samples, (sample) => sample.from).find(isOff) ?? [];
  if (!wrong || `${unitOf(from).units}` !== `${unitOf(to).units}` || [from, to].some(hintsAtCounting)) return undefined;
  return (sample) => sample === wrong && UNCHANGED;
});

/** All items of a list, and all levels of a recursion, are converted alike. */
export const evenlyConverted = ofEachSample(({ samples, partners }) => {
  if (partners.length > 0) return undefined;
  const recordsOf = ({ above }: Leaf) => above?.here.nodes.filter((node) => node.properties).map(({ id }) => id);
  const isAlike = (a: Leaf, b: Leaf) => `${recordsOf(a)}` === `${recordsOf(b)}`;
  const changes = groupedBy(
    samples.filter(({ input, output }) => input !== output),
    ({ input }) => input,
  );
  const byInput = new Map(changes.map((group) => [group[0].input, group]));
  // Leaving a value as it was, in one place of an artifact only, is the mark of a conversion that stops short.
  return ({ from, to, input, output }) => {
    const isTwin = (other: Sample) =>
      ancestry(other.from).at(-1) === ancestry(from).at(-1) && isAlike(other.from, from) && isAlike(other.to, to);
    const twin = input === output && byInput.get(input)?.find(isTwin);
    return twin && `it becomes ${describeValue(twin.output)} in another item or at another depth`;
  };
});
