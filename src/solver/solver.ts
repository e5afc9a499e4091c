import { PatternLimitError } from "../automata/index.js";
import { InputError } from "../json/input-error.js";
import type { ExactValue, JsonValue } from "../json/value.js";
import { isAssertion } from "../schema/dialects.js";
import { formatLocation, type SourceLocation } from "../schema/document.js";
import { locationOf, type SchemaNode } from "../schema/node.js";
import { Shapes } from "../schema/shapes.js";
import { solveByType } from "./by-type.js";
import { Claims, type Goal, NOWHERE } from "./claims.js";
import type { Context } from "./context.js";
import { Discriminators } from "./discriminators.js";
import { Evaluator } from "./evaluate.js";
import { Goals } from "./goals.js";
import { Meter, OutOfSteps, TooDeep } from "./meter.js";
import { type Unknown, unknown } from "./outcome.js";
import { polish } from "./polish.js";
import { Terms } from "./terms.js";

/** The steps for one question: up to about two seconds of work. */
export const DEFAULT_BUDGET = 10_000_000;
const POLISH_BUDGET = 1_000_000;

export interface SolverOptions {
  /** The steps that one question may take before its answer is `unknown`. */
  budget?: number | undefined;
}

export function budgetOf({ budget = DEFAULT_BUDGET }: SolverOptions): number {
  if (!(budget > 0)) throw new InputError(`The budget must be a number of steps above 0, not ${budget}.`);
  return budget;
}

export type Solution =
  | { status: "found"; value: JsonValue }
  | { status: "empty" }
  | { status: "unknown"; reason: string; location: SourceLocation };

/** Finds a value that some schemas accept and others reject, or proves that there is none. Answers share one cache. */
export class Solver {
  /** Whether the roots lead to an unread keyword. Its answers leave those out. */
  readonly metUnread: boolean;
  readonly #budget: number;
  readonly #context: Context;
  readonly #goals: Goals;

  /** Pass all compiled roots here, so that their equal parts are matched. Derived nodes can come with any question. */
  constructor(roots: readonly SchemaNode[], options: SolverOptions = {}) {
    this.#budget = budgetOf(options);
    const shapes = new Shapes(roots);
    this.metUnread = shapes.metUnread;
    const claims = new Claims(shapes);
    const meter = new Meter();
    const terms = new Terms(meter);
    const discriminators = new Discriminators(terms, claims, meter);
    const evaluator = new Evaluator(terms, claims, discriminators, meter);
    this.#goals = new Goals(claims.anything, meter, (goal) => solveByType(goal, this.#context));
    this.#context = { claims, terms, meter, discriminators, evaluator, solve: (goal) => this.#goals.solve(goal) };
  }

  /** The steps spent so far, on all questions. */
  get steps(): number {
    return this.#context.meter.steps;
  }

  /** Equal for schemas that are the same but for annotations, order and references. */
  shapeOf(node: SchemaNode): number {
    return this.#context.claims.of(node);
  }

  same(a: SchemaNode, b: SchemaNode): boolean {
    return this.shapeOf(a) === this.shapeOf(b);
  }

  accepts(node: SchemaNode, value: ExactValue): boolean {
    return this.#meets([this.shapeOf(node)], value);
  }

  /** A small value that all of `accepting` accept and each of `rejecting` rejects. */
  solve(accepting: readonly SchemaNode[], rejecting: readonly SchemaNode[] = [], budget = this.#budget): Solution {
    const goal = [...accepting.map((node) => this.shapeOf(node)), ...rejecting.map((node) => -this.shapeOf(node))];
    const { meter } = this.#context;
    const undecided = (outcome: Unknown): Solution => explain(outcome, rejecting[0] ?? accepting[0]);
    meter.focus = undefined;
    try {
      const outcome = this.#within(budget, () => this.#goals.start(goal));
      if (outcome.status === "found")
        return { status: "found", value: this.#finish(outcome.value, goal, accepting, budget) };
      return outcome.status === "empty" ? { status: "empty" } : undecided(outcome);
    } catch (error) {
      if (error instanceof PatternLimitError || error instanceof TooDeep) {
        return undecided(unknown(meter.focus, error.message.replace(/^T(.*)\.$/s, "t$1")));
      }
      if (!(error instanceof OutOfSteps)) throw error;
      return undecided(unknown(meter.focus, `not decided in ${budget} steps; a larger budget may do`));
    }
  }

  #finish(witness: ExactValue, goal: Goal, accepting: readonly SchemaNode[], budget: number): JsonValue {
    if (!this.#within(Math.max(budget, DEFAULT_BUDGET), () => this.#meets(goal, witness))) {
      throw new Error("The solver built a value that fails its own goal. Please report this.");
    }
    return this.#within(POLISH_BUDGET, () => polish(witness as JsonValue, accepting, goal, this.#context));
  }

  #meets(goal: Goal, value: ExactValue): boolean {
    this.#context.meter.levels = 0;
    this.#context.evaluator.forget();
    return this.#context.evaluator.meetsAll(goal, value);
  }

  #within<T>(budget: number, work: () => T): T {
    const { meter, evaluator } = this.#context;
    evaluator.forget();
    meter.limit = meter.steps + budget;
    try {
      return work();
    } finally {
      meter.limit = Infinity;
    }
  }
}

function explain({ origin: suspect, cause }: Unknown, fallback: SchemaNode | undefined): Solution {
  const origin = suspect?.node.document === NOWHERE.document ? undefined : suspect;
  const node = origin?.node ?? fallback;
  if (node === undefined) return { status: "unknown", reason: cause, location: locationOf(NOWHERE) };
  const keyword = node.source ? (origin?.keyword ?? lastAssertionOf(node)) : (node.keyword ?? origin?.keyword);
  // A keyword that a rewrite or an older draft spells otherwise is shown by the place of its schema.
  const isWritten = keyword !== undefined && node.source?.[keyword] !== undefined;
  const location = locationOf(node, ...(isWritten ? [keyword] : []));
  const subject = keyword === undefined ? "the schema" : `"${keyword}"`;
  return { status: "unknown", reason: `${subject} at ${formatLocation(location)}: ${cause}`, location };
}

function lastAssertionOf({ source = {} }: SchemaNode): string | undefined {
  return Object.keys(source).findLast(isAssertion);
}
