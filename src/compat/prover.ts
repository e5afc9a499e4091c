import type { SchemaNode } from "../schema/node.js";
import { DEFAULT_BUDGET, type Solution, Solver } from "../solver/solver.js";

/** What reading one branch of a union costs outside the solver, in its steps. */
export const STEPS_PER_BRANCH = 20;

const LEAST_RATION = 0.01;

/** Shares one budget among the many questions of a comparison. None may use more than half of it. */
export class Prover {
  readonly solver: Solver;
  /** Set once the verdicts are in: a question may then use half of what is left, so the others get their turn. */
  isRationed = false;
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
    const half = this.budget / 2;
    const ration = this.isRationed ? Math.max(this.left / 2, this.budget * LEAST_RATION) : half;
    const allowed = Math.max(1, Math.ceil(Math.min(this.left, half, ration)));
    const solution = this.solver.solve(accepting, rejecting, allowed);
    this.spend(this.solver.steps - before);
    return solution;
  }
}
