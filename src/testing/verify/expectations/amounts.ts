import { type Segment, valueAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { numberLine } from "../../generate/numbers.js";
import { describeCounting, shiftBetween } from "../meaning/counting.js";
import { areAkin, areNamesakes, labelOf, mentions } from "../meaning/labels.js";
import { converted, type Quantity, quantityAt, unitOf } from "../meaning/quantities.js";
import { isRoundingOf, unmetRounding } from "../meaning/rounding.js";
import { COMPLEMENTS, SIGNS } from "../meaning/vocabulary.js";
import { matches, polarity, poleIn, rootsOf, topicsOf } from "../meaning/words.js";
import { choicesIn, type Leaf } from "../trace/leaves.js";
import type { Sample } from "../trace/trace.js";
import { isCovered, nameOf, ofEachSample } from "./expectation.js";

/**
 * A number is converted by the factor between its two units, or shifted where counting starts or ends elsewhere. Of an
 * amount in parts, such as hours and minutes, the part with the smallest unit stands for all.
 */
export const rightAmounts = ofEachSample(({ from, to, samples, partners, ingredients }, survey) => {
  const isUnit = (leaf: Leaf) => /units?$/i.test(labelOf(leaf).name);
  const isConverted = ({ input, output }: Sample) => typeof output === "number" && input !== output;
  const joined = ingredients.filter((leaf) => !isUnit(leaf));
  const routes = survey.routesAt("from", from).filter((route) => route.to !== to && route.samples.some(isConverted));
  const parted = routes.map((route) => route.to);
  const isSmallest = joined.every((leaf) => isLargerPart(leaf, from)) && parted.every((leaf) => isLargerPart(leaf, to));
  // A currency decides how many of its minor units make one.
  if (!isSmallest || partners.some((leaf) => /currency/i.test(labelOf(leaf).name))) return undefined;

  const mayTurn = partners.length > ingredients.length || /behind|west/i.test(labelOf(to).text);
  const judge = (sample: Sample, mayClamp = false) => {
    const input = quantityAt(sample.from, sample.input, sample.artifact);
    const output = input && quantityAt(sample.to, sample.output, sample.result, sample.at);
    if (!output || isSpecial(sample.from, input.amount)) return undefined;
    const amount = totalOf(input, joined, sample.artifact, sample.from.segments);
    const total = totalOf(output, parted, sample.result, sample.at);
    const expected = Number.isNaN(amount + total) ? undefined : expectedOf(sample, { ...input, amount }, output);
    if (expected === undefined) return undefined;
    const { amounts, why, isRough } = expected;
    // One amount may also be given in each of several units.
    const readings = [total, output.amount, mayTurn ? -total : total];
    const near = amounts.filter((exact) => readings.some((reading) => isRoundingOf(reading, exact, isRough)));
    const unmet = near.map(
      (exact) => !isRough && isRoundingOf(output.amount, exact) && unmetRounding(to, output.amount, exact),
    );
    if (near.length > 0 ? unmet.includes(false) : mayClamp) return false;
    const [parts, sum] = joined.length > 0 ? [joined, amount] : [parted, total];
    const whole = parts.length > 0 ? `adding ${parts.map(nameOf).join(" and ")} makes ${sum}, and ` : "";
    const rounding = unmet[0] ? `, which its description rounds ${unmet[0]}` : "";
    return `${whole}${why} gives ${Number((near[0] ?? amounts[0])?.toPrecision(12))}${rounding}`;
  };
  // A function that declares a loss may clamp some values, but not get all of them wrong.
  const telling = samples.filter(({ output }) => typeof output !== "number" || Math.abs(output) > 1);
  const mayClamp =
    isCovered(survey.reader.loses, from) && (telling.length === 0 || telling.some((sample) => judge(sample) === false));
  return (sample) => judge(sample, mayClamp);
});

/** The parts of an amount are named by nothing but their units, or share the rest of their names. */
function isLargerPart(part: Leaf, smallest: Leaf): boolean {
  const [ours, theirs] = [part, smallest].map((leaf) => rootsOf(labelOf(leaf).name).slice(0, -1).join());
  return ours === theirs && Number(converted({ ...unitOf(part), amount: 1 }, unitOf(smallest))[0]) > 1;
}

/** An amount at a place of `whole`, with the larger parts beside it added. NaN where a part is missing or negative. */
function totalOf(own: Quantity, parts: readonly Leaf[], whole: JsonValue, at: readonly Segment[]): number {
  return parts.reduce((sum, part) => {
    const amount = Number(valueAt(whole, at.with(-1, labelOf(part).name)));
    return Math.min(sum, amount) >= 0 ? sum + Number(converted({ ...unitOf(part), amount }, own)[0]) : Number.NaN;
  }, own.amount);
}

/** The outputs that would be right, and why. `isRough` marks a factor that people cut short, as 1.609 for a mile. */
function expectedOf({ from, to, input: before, output: after }: Sample, input: Quantity, output: Quantity) {
  // Beside `priceCents`, a plain `price` is in cents too, or in what a hundred of them make.
  const withUnits = (own: Quantity, other: Quantity): Quantity =>
    own.units.length === 0 && /^cents?$/.test(other.units[0] ?? "") && areAkin(from, to)
      ? { ...own, units: ["dollar", "cent"] }
      : own;
  const [old, now] = [withUnits(input, output), withUnits(output, input)];
  const factors = converted({ ...old, amount: 1 }, now);
  const [factor = 1] = factors;
  const isRescaled = factors.some((each) => each !== 1);
  const shift = shiftBetween(from, to);
  const isComparable = factors.length > 0 || old.units.length + now.units.length === 0;
  if (shift !== undefined && isComparable && !isRescaled && (shift !== 0 || areAkin(from, to))) {
    const why = `counting ${describeCounting(to)}, and before ${describeCounting(from)},`;
    return { amounts: [old.amount + shift], why, isRough: false };
  }
  // One unit on both sides says nothing of what is measured: a radius may become a diameter.
  const isSameThing = () => (typeof before === typeof after ? areNamesakes(from, to) : areAkin(from, to));
  if (factors.length === 0 || shift || !(isRescaled || isSameThing())) return undefined;
  const isWhole = [factor, 1 / factor].some((each) => Number.isInteger(Number(each.toPrecision(12))));
  const spell = ({ units, per }: Quantity) => [units[0], per && `per ${per}`].filter(Boolean).join(" ");
  const isRough = !isWhole && converted({ ...old, amount: 0 }, now)[0] === 0;
  return { amounts: converted(old, now), why: `converting ${spell(old)} to ${spell(now)}`, isRough };
}

/** A number that a description or a `const` singles out, such as -1 for no limit, is no amount. */
export function isSpecial(leaf: Leaf, amount: number): boolean {
  if (!choicesIn(leaf.space) && choicesIn(leaf.space.around(amount))?.length === 1) return true;
  const { text } = labelOf(leaf);
  const isMarker = amount < 0 && (/negative/i.test(text) || numberLine(leaf.space).low === -1);
  return isMarker || (amount <= 0 && mentions(text, amount));
}

/** A number's sign agrees with the enum value or flag that stands for it on the other side. */
export const rightSigns = ofEachSample(({ from, to, samples, ingredients }) => {
  const isSigned = typeof to.value === "number";
  const [number, choice] = isSigned ? [to, from] : [from, to];
  if (typeof number.value !== "number" || typeof choice.value === "number" || !choicesIn(choice.space))
    return undefined;
  // An enum picks the sign only of a number that has both, and that is another's magnitude.
  if (isSigned && ingredients.some(({ space }) => space.accepts(-1))) return undefined;
  const amounts = new Set(samples.map(({ input, output }) => (isSigned ? output : input)));
  return ({ input, output }) => {
    const [amount, value] = isSigned ? [Number(output), input] : [Number(input), output];
    if (!amounts.has(-amount)) return undefined;
    const sign =
      signOf(number, typeof value === "boolean" ? labelOf(choice).name : `${value}`) * (value === false ? -1 : 1);
    return sign * amount < 0 && `${JSON.stringify(value)} stands for a ${sign > 0 ? "positive" : "negative"} number`;
  };
});

/** The sign that a number's description gives to a word, as in `negative for refunds`, or else the usual one. */
function signOf(number: Leaf, word: string): number {
  const clauses = labelOf(number).text.split(/[,;.]|\b(?:and|but|while)\b/);
  const signs = clauses.flatMap((clause) => {
    if (!/positive|negative/i.test(clause)) return [];
    const topics = topicsOf(clause);
    const sense = matches(rootsOf(word), topics) > 0 ? 1 : Math.min(0, ...topics.map((topic) => polarity(word, topic)));
    return /negative/i.test(clause) ? -sense : sense;
  });
  return signs.length > 0 ? (signs.find(Boolean) ?? 0) : poleIn(SIGNS, word);
}

/** A share whose name turns into its complement, as `opacity` into `transparency`, does not keep its value. */
export const complementsTaken = ofEachSample(({ from, to, samples, ingredients }) => {
  const isKept = samples.every(({ input, output }) => typeof input === "number" && input === output);
  const isTurned = (poles: string) => poleIn(poles, labelOf(from).name) * poleIn(poles, labelOf(to).name) < 0;
  const isWrong = isKept && ingredients.length === 0 && COMPLEMENTS.some(isTurned);
  return isWrong ? () => "the one name is the complement of the other" : undefined;
});
