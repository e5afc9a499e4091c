import type { SchemaNode } from "../schema/node.js";
import { DEFAULT_BUDGET, type Solution, Solver } from "../solver/solver.js";

/** What reading one branch of a union costs outside the solver, in its steps. */
export const STEPS_PER_BRANCH = 20;

/** Shares one budget among the many questions of a comparison. */
export class Prover {
  readonly solver: Solver;
  /** The most of the budget that one question may use. Half leaves the other direction its turn. */
  questionShare = 0.5;
  private readonly budget: number;
  private left: number;

  constructor(roots: SchemaNode[], budget = DEFAULT_BUDGET) {
    this.solver = new Solver(roots, { budget });
    this.budget = budget;
    this.left = budget;
  }

  get exhausted(): boolean {
    return this.left <= 0;
  }

  /** Adds a share of the budget, so that the next piece of work gets a start whatever came before it. */
  grant(share: number): void {
    this.left = Math.max(this.left, 0) + Math.ceil(this.budget * share);
  }

  /** Counts work that is done outside the solver. */
  spend(steps: number): void {
    this.left -= steps;
  }

  solve(accepting: readonly SchemaNode[], rejecting: readonly SchemaNode[]): Solution {
    const before = this.solver.steps;
    const allowed = Math.max(1, Math.min(this.left, Math.ceil(this.budget * this.questionShare)));
    const solution = this.solver.solve(accepting, rejecting, allowed);
    this.spend(this.solver.steps - before);
    return solution;
  }
}
