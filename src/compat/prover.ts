import { PatternLimitError } from "../automata/limit.js";
import type { SchemaNode } from "../schema/node.js";
import { DEFAULT_BUDGET, type Solution, Solver } from "../solver/solver.js";
import { isWidening } from "../solver/widening.js";

/** What reading one branch of a union costs outside the solver, in its steps. */
export const STEPS_PER_BRANCH = 20;

// Shares of the budget: for all verdicts, for listing breaks, for each further subject, and the least for one question.
// One verdict may use all of it, as in `checkInclusion`.
const VERDICTS = 1.25;
const LISTING = 0.25;
const EACH_SUBJECT = 0.002;
const LEAST_RATION = 0.01;

/** Shares one budget among the many questions of a comparison. */
export class Prover {
  readonly solver: Solver;
  private left: number;
  private isListing = false;

  constructor(
    roots: SchemaNode[],
    private readonly budget = DEFAULT_BUDGET,
  ) {
    this.solver = new Solver(roots, { budget });
    this.left = budget * VERDICTS;
  }

  get exhausted(): boolean {
    return this.left <= 0;
  }

  /** Gives the next piece of work a start, so that a hard definition or tool does not starve the rest. */
  nextSubject(): void {
    this.left = Math.max(this.left, 0) + this.budget * EACH_SUBJECT;
  }

  /** Once the verdicts are in, a question may use half of what is left, so that the others get their turn. */
  startListing(): void {
    this.left = Math.min(Math.max(this.left, 0), this.budget) + this.budget * LISTING;
    this.isListing = true;
  }

  /** Counts work that is done outside the solver. */
  spend(steps: number): void {
    this.left -= steps;
  }

  /** True only where the reader accepts all that the writer does, and that shows without a search. */
  isPlainlyIncluded(writer: SchemaNode, reader: SchemaNode): boolean {
    const same = (a: SchemaNode, b: SchemaNode): boolean => this.solver.same(a, b);
    // This is for roots alone. The definitions of a bundle lead to each other, and only the solver remembers its answers.
    return reader.parent === undefined ? isWidening(writer, reader, same) : same(writer, reader);
  }

  solve(accepting: readonly SchemaNode[], rejecting: readonly SchemaNode[]): Solution {
    const before = this.solver.steps;
    const ration = this.isListing ? Math.max(this.left / 2, this.budget * LEAST_RATION) : this.budget;
    const solution = this.solver.solve(accepting, rejecting, Math.max(1, Math.ceil(Math.min(this.left, ration))));
    this.spend(this.solver.steps - before);
    return solution;
  }
}

/** Fixed, and outside the budget, since fingerprints depend on the answer. */
const FINGERPRINT_STEPS = 50_000;

/** Whether some value that meets all the nodes fails `demand`. An open question counts as a yes. */
export function mayFail(nodes: readonly SchemaNode[], demand: SchemaNode, solver: Solver): boolean {
  return solver.solve(nodes, [demand], FINGERPRINT_STEPS).status !== "empty";
}

/** The result of some work, or `undefined` if it needs a pattern that cannot be matched. */
export function unlessOpaque<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof PatternLimitError) return undefined;
    throw error;
  }
}
