import { Decimal, type Numeric } from "../../json/decimal.js";
import { FRACTION } from "../../schema/types.js";
import { perSpace, type Space } from "../space/space.js";
import { type Draw, oneIn, pick } from "./random.js";

/**
 * Where no bound says otherwise, numbers pass 32 bits but stay far below 2^53. At the very edge of a double even
 * a correct change of unit overflows.
 */
const SCALES = [10, 10, 100, 100, 1000, 1e6, 2 ** 33];
const INTEGERS = [0, 1, -1, 2, 100, 2 ** 31, -(2 ** 31) - 1, 2 ** 32];
const FRACTIONS = [0.5, -0.5, 0.1, 1.005, 0.000001];

export const LOWER_BOUNDS = ["minimum", "exclusiveMinimum"] as const;
export const UPPER_BOUNDS = ["maximum", "exclusiveMaximum"] as const;
const KEYWORDS = [...LOWER_BOUNDS, ...UPPER_BOUNDS, "multipleOf"] as const;

export function toDouble(value: Numeric): number {
  return typeof value === "number" ? value : value.toNumber();
}

/** The bounds as doubles, and the step that valid numbers are multiples of, if there is one. */
export const numberLine = perSpace((space) => {
  const all = (keywords: readonly (typeof KEYWORDS)[number][]) =>
    space.nodes.flatMap((node) => keywords.flatMap((keyword) => node[keyword] ?? [])).map(toDouble);
  const steps = [...all(["multipleOf"]), ...(space.types & FRACTION ? [] : [1])];
  return {
    low: Math.max(-Infinity, ...all(LOWER_BOUNDS)),
    high: Math.min(Infinity, ...all(UPPER_BOUNDS)),
    step: steps.length === 0 ? undefined : steps.reduce(commonMultiple),
  };
});

/** `count × step` in decimal, since 1999 × 0.01 is not 19.99 in binary. */
export function multiple(count: number, step: number): number {
  if (Number.isInteger(step) || !Number.isFinite(count)) return count * step + 0;
  const { digits, exponent } = Decimal.from(step);
  return new Decimal(digits * BigInt(count), exponent).toNumber();
}

/** Numbers at and next to `point`, valid or not, the nearest first. */
export function neighbours(space: Space, point: number): number[] {
  const { step } = numberLine(space);
  const near = (step === undefined ? [0.000001, 0.01, 1] : [step]).flatMap((unit) =>
    [0, 1, -1].map((offset) => multiple(Math.round(point / unit) + offset, unit)),
  );
  // Beyond 2^53 a step of one changes nothing.
  const doubles = Math.abs(point) < 2 ** 53 ? [] : [point * (1 - 2 ** -52), point * (1 + 2 ** -52)];
  return [...new Set([point + 0, ...near, ...doubles])]
    .filter(Number.isFinite)
    .sort((a, b) => Math.abs(a - point) - Math.abs(b - point));
}

export const numberEdges = perSpace((space): number[] => {
  const { low, high, step } = numberLine(space);
  const points = [low, high, ...(step === undefined ? [] : [0])].filter(Number.isFinite);
  const candidates = new Set([...INTEGERS, ...FRACTIONS, ...points.flatMap((point) => neighbours(space, point))]);
  return [...candidates].filter((candidate) => space.accepts(candidate));
});

export function isBounded({ nodes }: Space): boolean {
  return nodes.some((node) => KEYWORDS.some((keyword) => node[keyword] !== undefined));
}

export function drawNumber(space: Space): Draw {
  const { low, high, step } = numberLine(space);
  const free = isBounded(space) ? undefined : step === undefined ? FRACTIONS : INTEGERS;
  const centre = Math.min(Math.max(0, low), high);
  // A narrow interval needs more decimal places than a wide one.
  const finest = Math.min(1, 10 ** Math.floor(Math.log10(high - low || 1)));
  const units =
    step === undefined ? [10, 100, 100, 1000, 1e6].map((parts) => Number((finest / parts).toPrecision(1))) : [step];
  return (random) => {
    const edges = oneIn(random, 5) ? (free ?? numberEdges(space)) : [];
    if (edges.length > 0) return pick(random, edges);
    const unit = pick(random, units);
    const reach = Math.max(pick(random, SCALES), 10 * unit);
    const first = Math.ceil(Math.max(low, centre - reach) / unit);
    const last = Math.floor(Math.min(high, centre + reach) / unit);
    if (!(first <= last && Number.isFinite(last - first))) return undefined;
    const value = multiple(first + random.nextInt(0, Math.min(last - first, 2 ** 52)), unit);
    return Number.isFinite(value) ? value : undefined;
  };
}

function commonMultiple(a: number, b: number): number {
  const [left, right] = [Decimal.from(a), Decimal.from(b)];
  const exponent = Math.min(left.exponent, right.exponent);
  const divisor = (x: bigint, y: bigint): bigint => (y === 0n ? x : divisor(y, x % y));
  const [x, y] = [left.unitsOf(exponent), right.unitsOf(exponent)];
  return new Decimal((x / divisor(x, y)) * y, exponent).toNumber();
}
