import type { Operation } from "../../../operations/operation.js";
import type { Path } from "../../../operations/path.js";
import type { Solver } from "../../../solver/solver.js";
import type { Aligned } from "../../align/align.js";
import type { Pair } from "../../align/pair.js";
import type { Step } from "../step.js";
import type { Plan } from "./plan.js";
import type { Nodes } from "./reading.js";
import type { Names } from "./values.js";

/** The fields below an object that a move further out has taken care of. */
export interface Settled {
  readonly old: readonly Path[];
  readonly next: readonly Path[];
}

/** The walk over two schemas, as its parts see it. */
export interface Planner {
  readonly step: Step;
  readonly solver: Solver;
  aligned(pair: Pair): Aligned | undefined;
  /** For a member or an item. */
  planValue(pair: Pair, settled?: Settled, names?: Names): Plan;
  /** For what is within a value, or within one case of it. */
  planParts(pair: Pair, settled?: Settled): Plan;
  /** Whether it is proved that the operations turn all that `old` accepts, and they do not refuse, into `next`. */
  carries(old: Nodes, operations: readonly Operation[], next: Nodes): boolean;
}

export const pairOf = (old: Nodes, next: Nodes): Pair => ({ old, next, around: [] });

/** The solver's steps for a question that only chooses between plans. */
export const SMALL_QUESTION = 200_000;
