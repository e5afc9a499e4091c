import type { ExactValue } from "../json/value.js";
import type { Claims, Goal } from "./claims.js";
import type { Discriminators } from "./discriminators.js";
import type { Evaluator } from "./evaluate.js";
import type { Meter } from "./meter.js";
import { EMPTY, type Outcome, type Unknown } from "./outcome.js";
import type { Term, Terms } from "./terms.js";

/** What the parts of one solver share. */
export interface Context {
  readonly claims: Claims;
  readonly terms: Terms;
  readonly discriminators: Discriminators;
  readonly evaluator: Evaluator;
  readonly meter: Meter;
  /** Solves a goal about an item, a member or a name: a smaller value than the one in hand. */
  solve(goal: Goal): Outcome;
}

/** Decides a conjunction of signed atoms for one JSON type. */
export type Theory = (atoms: readonly Term[], context: Context) => Outcome;

/** A theory's questions about smaller values. One that went unanswered makes a later failure `unknown`, not a proof. */
export class Inquiry {
  #doubt: Unknown | undefined;

  constructor(readonly context: Context) {}

  find(goal: Goal): ExactValue | undefined {
    const outcome = this.context.solve(goal);
    if (outcome.status === "unknown") this.#doubt ??= outcome;
    return outcome.status === "found" ? outcome.value : undefined;
  }

  isPossible(goal: Goal): boolean {
    return this.find(goal) !== undefined;
  }

  isProvedEmpty(goal: Goal): boolean {
    return this.context.solve(goal).status === "empty";
  }

  failure(): Outcome {
    return this.#doubt ?? EMPTY;
  }
}
