import type { Origin } from "./outcome.js";

export class OutOfSteps extends Error {}

/** Counts work in steps, not time, so that a verdict is the same on every machine. */
export class Meter {
  steps = 0;
  limit = Number.POSITIVE_INFINITY;
  /** What the search was last busy with: the keyword to name if the steps run out. */
  focus: Origin | undefined;
  /** Roughly how much of the call stack is in use, in decisions. */
  nesting = 0;

  readonly spend = (steps: number): void => {
    this.steps += steps;
    if (this.steps > this.limit) throw new OutOfSteps();
  };
}
