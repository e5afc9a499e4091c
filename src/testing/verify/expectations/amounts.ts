import { jsonKey } from "../../../json/equal.js";
import { numberLine } from "../../generate/numbers.js";
import { ancestry } from "../../space/spots.js";
import { areNamesakes, haveOneName, labelOf, mentions, nodesOf } from "../meaning/labels.js";
import { converted, originOf, overhangOf, type Quantity, quantityAt } from "../meaning/quantities.js";
import { matches, rootsOf } from "../meaning/words.js";
import { choicesIn, type Leaf } from "../trace/leaves.js";
import type { Survey } from "../trace/survey.js";
import type { Flow, Sample } from "../trace/trace.js";
import { covering, type Expectation, misconverted, samplesOf, UNCHANGED } from "./expectation.js";

/** The outputs that would be right, and why. */
interface Expected {
  readonly amounts: readonly number[];
  /** Empty where the reason is that nothing has changed. */
  readonly why: string;
  /** Set for a factor that people cut short, as they write 1.609 for a mile. */
  readonly isRough?: boolean;
}

const ROUGH = 0.003;

/** A number is converted by the factor between its two units, shifted where counting starts elsewhere, or else kept. */
export const rightAmounts: Expectation = function* (survey) {
  for (const flows of survey.routes.values()) {
    const [first] = flows as [Flow];
    const partners = survey.partnersOf(first);
    const isUnit = (leaf: Leaf) => /units?$/i.test(labelOf(leaf).name);
    // A currency decides how many of its minor units make one.
    if (partners.some((leaf) => /currency/i.test(labelOf(leaf).name)) || !survey.ingredientsOf(first).every(isUnit))
      continue;
    if (isSplit(survey, first)) continue;
    const mayLose = covering(survey.reader.loses, first.from) !== undefined;
    const judged = samplesOf(flows).flatMap(([flow, sample]) => {
      const [input, output] = [
        quantityAt(flow.from, sample.input, sample.artifact),
        quantityAt(flow.to, sample.output, sample.result, sample.at),
      ];
      const expected =
        input && output && !isSpecial(flow.from, input.amount) && expectedOf(flow, input, output, sample);
      if (!expected || expected.amounts.length === 0) return [];
      const isSigned =
        (partners.length > 0 || /behind|west/i.test(labelOf(flow.to).text)) &&
        Math.sign(output.amount) === -Math.sign(input.amount);
      const amount = isSigned && !partners.some(isUnit) ? -output.amount : output.amount;
      const fits = (roundings?: Rounding[]) =>
        expected.amounts.some(
          (each) =>
            isRoundingOf(amount, each, roundings) ||
            (expected.isRough && Math.abs(amount - each) <= ROUGH * Math.abs(each) + 0.5),
        );
      const [isNear, isRight] = [fits(), fits(roundingOf(flow.to))];
      return { flow, sample, expected, isNear, isRight, isTelling: Math.abs(amount) > 1 };
    });
    // A function that declares a loss may clamp some values, but not get all of them wrong.
    const clamps =
      mayLose &&
      (judged.some(({ isNear, isTelling }) => isNear && isTelling) || !judged.some(({ isTelling }) => isTelling));
    const wrong = judged.find(
      ({ isRight, isNear, expected }) => !isRight && (isNear || !clamps) && !(mayLose && expected.why === ""),
    );
    if (wrong === undefined) continue;
    const amount = Number(wrong.expected.amounts[0]?.toPrecision(12));
    yield misconverted(
      wrong.flow,
      wrong.sample,
      wrong.expected.why ? `${wrong.expected.why} gives ${amount}` : UNCHANGED,
    );
  }
};

/** Whether a number is parted among several fields, as seconds are into minutes and seconds. */
function isSplit({ traces }: Survey, { from }: Flow): boolean {
  return traces.some(({ flows }) => {
    const own = flows.find((flow) => flow.from.path === from.path)?.from;
    const parts = flows.filter(
      (flow) =>
        flow.from === own && flow.samples.some(({ input, output }) => typeof output === "number" && input !== output),
    );
    return parts.length > 1;
  });
}

/** A number that a description or a `const` singles out, such as -1 for no limit, is no amount. */
function isSpecial(leaf: Leaf, amount: number): boolean {
  const isConst = choicesIn(leaf.space) === undefined && choicesIn(leaf.space.around(amount))?.length === 1;
  const { text } = labelOf(leaf);
  return (
    isConst ||
    (amount <= 0 &&
      (mentions(text, amount) ||
        (amount < 0 && /negative/i.test(text)) ||
        (amount === -1 && numberLine(leaf.space).low === -1)))
  );
}

function expectedOf(
  { from, to, samples }: Flow,
  input: Quantity,
  output: Quantity,
  sample: Sample,
): Expected | undefined {
  const { amount } = input;
  const areAkin = matches(rootsOf(labelOf(from).name), rootsOf(labelOf(to).name)) > 0;
  // Beside `priceCents`, a plain `price` is in cents too, or in what a hundred of them make.
  const unitsOf = (own: Quantity, other: Quantity) =>
    own.units.length === 0 && areAkin && /^cents?$/.test(other.units[0] ?? "") ? ["dollar", "cent"] : own.units;
  const [old, now] = [
    { ...input, units: unitsOf(input, output) },
    { ...output, units: unitsOf(output, input) },
  ];
  const amounts = converted(old, now);
  const [start, end] = [
    [originOf(from), originOf(to)],
    [overhangOf(from), overhangOf(to)],
  ].map(([a, b]) => (a === undefined || b === undefined ? undefined : b - a));
  const spell = ({ units, per }: Quantity) => [units[0], per && `per ${per}`].filter(Boolean).join(" ");
  if (amounts.length > 0 && !start && !end) {
    const isSameUnit = converted({ ...old, amount: 1 }, now).every((one) => one === 1);
    const [one = 1] = converted({ ...old, amount: 1 }, now);
    const isRough =
      ![one, 1 / one].some((factor) => Number.isInteger(Number(factor.toPrecision(12)))) &&
      converted({ ...old, amount: 0 }, now)[0] === 0;
    // One unit on both sides says nothing of what is measured: a radius may become a diameter.
    if (isSameUnit && !areAkin) return undefined;
    if (!isSameUnit || areNamesakes(from, to) || typeof sample.input !== typeof sample.output)
      return { amounts, why: `converting ${spell(old)} to ${spell(now)}`, isRough };
  }
  const isShift = new Set(samples.map((each) => Number(each.output) - Number(each.input))).size === 1;
  if (isShift && isOffByOne(from, to, input, output) && !start && !end) return { amounts: [amount], why: "" };
  if ([...old.units, ...now.units].some((unit) => unit !== "ratio") && !end) return undefined;
  if (typeof sample.input === "string" && typeof sample.output === "string") return undefined;
  if (areNamesakes(from, to) && start === undefined && end === undefined) return keptOrRescaled(from, to, amount);
  if ((start === undefined && end === undefined) || (!areAkin && !start && !end)) return undefined;
  const isHalfKnown = (read: (leaf: Leaf) => unknown) => (read(from) === undefined) !== (read(to) === undefined);
  if (
    isHalfKnown(originOf) ||
    isHalfKnown(overhangOf) ||
    (start === 0 && !end && labelOf(from).text !== labelOf(to).text && !areAkin)
  )
    return undefined;
  const why = [
    start !== undefined && `counting from ${originOf(to)}, and before from ${originOf(from)},`,
    end && `an ${end > 0 ? "exclusive" : "inclusive"} end`,
  ];
  return { amounts: [amount + (start ?? 0) + (end ?? 0)], why: why.filter(Boolean).join(" and ") };
}

/** A description that is only reworded, and says nothing of where counting starts, is no reason to add or take one. */
function isOffByOne(from: Leaf, to: Leaf, input: Quantity, output: Quantity): boolean {
  const lows = [from, to].map(({ space }) => numberLine(space).low) as [number, number];
  const shift = output.amount - input.amount;
  if (Math.abs(shift) !== 1 || !haveOneName(from, to) || lows[1] - lows[0] === shift || choicesIn(from.space))
    return false;
  const texts = [from, to]
    .flatMap(ancestry)
    .map((leaf) => labelOf(leaf).text)
    .join(" ");
  const isSameUnit = `${input.units}` === `${output.units}`;
  return (
    isSameUnit &&
    !/\d|zero|\bone\b|base|index|[ie][nx]clu|first|last|next|start|count(?:s|ed|ing)\b|total|plus|minus|after|before|besides|with(?:out)? the|now|longer|prev/i.test(
      texts,
    )
  );
}

/** A number under its old name stays as it is, unless other bounds or another type point to another scale. */
function keptOrRescaled(from: Leaf, to: Leaf, amount: number): Expected | undefined {
  const [old, now] = [numberLine(from.space.around(from.value ?? null)), numberLine(to.space.around(to.value ?? null))];
  if (typeof from.value !== typeof to.value) {
    const [numeral, line] = typeof from.value === "string" ? [from, now] : [to, old];
    const isDecimal = nodesOf(numeral).every(
      ({ pattern = "\\d" }) => /\\d|0-9/.test(pattern) && !/\.|a-f/i.test(pattern),
    );
    return isDecimal && line.step === 1 && !choicesIn(from.space) ? { amounts: [amount], why: "" } : undefined;
  }
  // A maximum such as 1 or 100 is the end of a scale. A larger one may be a mere limit.
  if (old.step !== now.step && !(old.high <= 255 && now.high <= 255)) return undefined;
  if (choicesIn(from.space) && jsonKey(choicesIn(from.space) ?? null) !== jsonKey(choicesIn(to.space) ?? null))
    return undefined;
  const share = (amount - old.low) / (old.high - old.low);
  const rescaled = [
    amount + now.low - old.low,
    now.low + share * (now.high - now.low),
    now.high + old.low - amount,
    now.low + old.high - amount,
    (amount * now.high) / old.high,
  ];
  const isSameRange = old.low === now.low && old.high === now.high;
  const amounts = [amount, ...(isSameRange ? [] : rescaled.filter(Number.isFinite))];
  return { amounts, why: "" };
}

type Rounding = (amount: number) => number;

/** The way to round that a description asks for. */
function roundingOf(leaf: Leaf): Rounding[] | undefined {
  const { text } = labelOf(leaf);
  const away: Rounding = (amount) => Math.sign(amount) * Math.ceil(Math.abs(amount));
  if (/nearest|half[- ](?:up|even|away)/i.test(text) && !/\b(?:up|down) to the nearest/i.test(text))
    return [Math.round, (amount) => Math.ceil(amount - 0.5)];
  if (/round\w* down|truncat|floor/i.test(text)) return [Math.floor, Math.trunc];
  return /round\w* up|ceil/i.test(text) ? [Math.ceil, away] : undefined;
}

/** Whether `amount` is `exact`, rounded at its own last digit. */
export function isRoundingOf(
  amount: number,
  exact: number,
  roundings: readonly Rounding[] = [Math.floor, Math.ceil],
): boolean {
  const error = Math.abs(amount - exact);
  if (error <= 1e-12 * Math.abs(exact) || error < 1e-12) return true;
  const scale = 10 ** Math.min(12, String(amount).split(".")[1]?.length ?? 0);
  const scaled = Number((exact * scale).toPrecision(14));
  return roundings.some((round) => round(scaled) === Math.round(amount * scale));
}
