import { compareNumbers, Decimal, isMultipleOf, type Numeric } from "../../json/decimal.js";
import type { Context, Theory } from "../context.js";
import { EMPTY, found, NOT_A_DOUBLE, unknown } from "../outcome.js";
import type { Term } from "../terms.js";

interface Bound {
  readonly limit: Numeric;
  readonly strict: boolean;
}

/** An interval, the step that a number must be a multiple of, and the steps that it must not be. */
interface Numbers {
  lower?: Bound;
  upper?: Bound;
  step?: Decimal;
  readonly avoided: Decimal[];
}

/** How many members of a grid to look at in the hope of one that is a double. */
const TRIES = 32;

/** Exact arithmetic decides whether a number exists; a witness must also be a double, or it would change when read. */
export const solveNumber: Theory = (atoms, context) => {
  const { evaluator, terms } = context;
  const fits = (value: Numeric): boolean => atoms.every((atom) => evaluator.holds(atom, value));
  for (const simple of [0, 1]) if (fits(simple)) return found(simple);

  const numbers = collect(atoms, context);
  const { lower, upper, step } = numbers;
  const undecided = unknown(terms.origin(atoms.at(-1) as Term), NOT_A_DOUBLE);
  const order = lower && upper ? compareNumbers(lower.limit, upper.limit) : -1;
  if (order >= 0) {
    const point = (lower as Bound).limit;
    return order > 0 || !fits(point) ? EMPTY : typeof point === "number" ? found(point) : undecided;
  }
  // With a step, its multiples are all the candidates. Without one the interval is dense, so it is never empty.
  let exists = step === undefined;
  for (const grid of grids(numbers)) {
    let tries = TRIES;
    for (const member of members(grid, numbers, context)) {
      if (!fits(member)) continue;
      if (typeof member === "number") return found(member);
      exists = true;
      if (--tries === 0) break;
    }
    if (!exists) return EMPTY;
  }
  return undecided;
};

function collect(atoms: readonly Term[], { terms, meter }: Context): Numbers {
  const numbers: Numbers = { avoided: [] };
  for (const term of atoms) {
    const atom = terms.formula(term);
    meter.spend(4);
    if (atom.kind === "above") {
      const side = term > 0 ? "lower" : "upper";
      const bound = { limit: atom.limit, strict: atom.strict === term > 0 };
      const gain = numbers[side] ? compareNumbers(bound.limit, numbers[side].limit) * Math.sign(term) : 1;
      if (gain > 0 || (gain === 0 && bound.strict)) numbers[side] = bound;
    } else if (atom.kind === "multiple") {
      const step = Decimal.from(atom.step);
      meter.spendOnArithmetic(step, numbers.step ?? 1);
      if (term < 0) numbers.avoided.push(step);
      else numbers.step = numbers.step ? leastCommonMultiple(numbers.step, step) : step;
    }
  }
  return numbers;
}

/** The steps whose multiples to try, the plainest numbers first. */
function* grids({ lower, upper, step, avoided }: Numbers): Generator<Decimal> {
  const given = [lower?.limit ?? 1, upper?.limit ?? 1, ...avoided].map(Decimal.from);
  const unit = step ?? new Decimal(1n);
  yield unit;
  if (step === undefined) {
    const finest = Math.max(-330, Math.min(0, ...given.map(({ exponent }) => exponent)) - 6);
    for (let exponent = -1; exponent >= finest; exponent--)
      yield* [new Decimal(5n, exponent), new Decimal(1n, exponent)];
  }
  // Far from zero, only round numbers are doubles.
  const magnitude = Math.min(310, Math.max(...given.map(({ digits, exponent }) => `${digits}`.length + exponent)));
  for (let exponent = magnitude; exponent > unit.exponent; exponent--) yield new Decimal(unit.digits, exponent);
}

/**
 * The multiples of `grid` within the bounds, from zero outwards. Unless an avoided step divides the grid, in which
 * case there are none to try, those that pass are never far apart.
 */
function* members(grid: Decimal, { lower, upper, avoided }: Numbers, { meter }: Context): Generator<Numeric> {
  meter.spend(20);
  for (const other of [lower?.limit ?? 0, upper?.limit ?? 0, ...avoided]) meter.spendOnArithmetic(grid, other);
  if (avoided.some((step) => isMultipleOf(grid, step))) return;
  const first = lower ? -lastMultiple(lower, grid, -1n) : undefined;
  const last = upper ? lastMultiple(upper, grid, 1n) : undefined;
  if ((first ?? 0n) <= 0n && (last ?? 0n) >= 0n) yield 0;
  let up = first !== undefined && first > 1n ? first : 1n;
  let down = last !== undefined && last < -1n ? last : -1n;
  for (let isOpen = true; isOpen; up++, down--) {
    const factors = [
      last === undefined || up <= last ? [up] : [],
      first === undefined || down >= first ? [down] : [],
    ].flat();
    meter.spend(20);
    isOpen = factors.length > 0;
    for (const factor of factors) yield new Decimal(factor * grid.digits, grid.exponent).simplify();
  }
}

/** The greatest `k` with `k × grid` at or, for a strict bound, below `sign × limit`. */
function lastMultiple({ limit, strict }: Bound, grid: Decimal, sign: bigint): bigint {
  const exact = Decimal.from(limit);
  const exponent = Math.min(exact.exponent, grid.exponent);
  const dividend = sign * exact.unitsOf(exponent) - (strict ? 1n : 0n);
  const divisor = grid.unitsOf(exponent);
  return dividend / divisor - (dividend % divisor < 0n ? 1n : 0n);
}

function leastCommonMultiple(a: Decimal, b: Decimal): Decimal {
  const exponent = Math.min(a.exponent, b.exponent);
  let [divisor, remainder] = [a.unitsOf(exponent), b.unitsOf(exponent)];
  while (remainder !== 0n) [divisor, remainder] = [remainder, divisor % remainder];
  return new Decimal((a.unitsOf(exponent) / divisor) * b.unitsOf(exponent), exponent);
}
