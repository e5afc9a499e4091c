import type { Numeric } from "../json/decimal.js";
import { InputError } from "../json/input-error.js";
import type { Origin } from "./outcome.js";

export class OutOfSteps extends Error {}
export class TooDeep extends InputError {}

/** A level is about three calls, so these fit in Node's call stack with room for the caller's. */
const MAX_LEVELS = 1300;

/** Counts work in steps and the call stack in levels, so that a verdict is the same on every machine. */
export class Meter {
  steps = 0;
  limit = Number.POSITIVE_INFINITY;
  /** What the search was last busy with: the keyword to name if it has to stop. */
  focus: Origin | undefined;
  levels = 0;

  readonly spend = (steps: number): void => {
    this.steps += steps;
    if (this.steps > this.limit) throw new OutOfSteps();
  };

  /** Pays for an exact operation on two numbers, which works on them written out in full. */
  spendOnArithmetic(a: Numeric, b: Numeric): void {
    const digits = lengthOf(a) + lengthOf(b);
    this.spend(Math.ceil(digits / 4 + digits ** 2 / 20_000));
  }

  descend(levels = 1): void {
    this.levels += levels;
    if (this.levels > MAX_LEVELS) throw new TooDeep("subschemas and values nest too deeply to follow");
  }

  /** Only for a normal return: whoever catches what was thrown starts the count again. */
  ascend(levels = 1): void {
    this.levels -= levels;
  }
}

function lengthOf(number: Numeric): number {
  if (typeof number !== "number") return number.digits.toString(16).length + Math.abs(number.exponent);
  return Number.isSafeInteger(number) ? 1 : 17 + Math.abs(Math.round(Math.log10(Math.abs(number))));
}
