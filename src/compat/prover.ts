import type { SchemaNode } from "../schema/node.js";
import { DEFAULT_BUDGET, type Solution, Solver } from "../solver/solver.js";

/**
 * Shares one budget among the many questions of a comparison. A question may use up to half of it, so that one
 * hard direction leaves the other its turn.
 */
export class Prover {
  readonly solver: Solver;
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

  solve(accepting: readonly SchemaNode[], rejecting: readonly SchemaNode[]): Solution {
    const before = this.solver.steps;
    const allowed = Math.max(1, Math.min(this.left, Math.ceil(this.budget / 2)));
    const answer = this.solver.solve(accepting, rejecting, allowed);
    this.left -= this.solver.steps - before;
    return answer;
  }
}
