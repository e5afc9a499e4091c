import { remembered } from "../collections/once.js";
import { Decimal } from "../json/decimal.js";
import type { ExactValue } from "../json/value.js";
import { sortNumbers } from "../schema/outline.js";
import type { Claim, Goal } from "./claims.js";
import type { Meter } from "./meter.js";
import { EMPTY, MAX_WITNESS_DEPTH, MAX_WITNESS_SIZE, type Outcome, TOO_LARGE, unknown } from "./outcome.js";

/** A goal that is being solved. */
interface Frame {
  readonly key: string;
  readonly goal: Goal;
  /** Its place in the order in which goals were opened. */
  readonly order: number;
  /** The order of the oldest goal that its proof has so far assumed empty. */
  leansOn: number;
  readonly provisionalBefore: number;
}

interface Extent {
  readonly size: number;
  readonly depth: number;
}

/** Unwinds the call stack but not the stack of goals, whose top is then solved from a shallow start. */
const SUSPEND = Symbol("suspend");
const SUSPEND_AT = 300;
const LEVELS_PER_GOAL = 7;

/**
 * Solves each goal once, and ends recursion. Documents are finite, so a goal that is met again within its own value
 * is assumed empty: its smallest member could not contain another. An "empty" that leaned on such an assumption is
 * provisional. It becomes final when the assumed goal proves empty, and is dropped when that goal does not.
 */
export class Goals {
  readonly #solved = new Map<string, Outcome>();
  /** The open and the provisional goals, each with the order of the goal that its emptiness rests on. */
  readonly #assumed = new Map<string, number>();
  readonly #provisional: string[] = [];
  readonly #open: Frame[] = [];
  readonly #extents = new Map<ExactValue, Extent>();
  #opened = 0;

  constructor(
    private readonly anything: Claim,
    private readonly meter: Meter,
    private readonly search: (goal: Goal) => Outcome,
  ) {}

  /** Solves a goal from outside. If the steps run out, no assumption outlives the call. */
  start(goal: Goal): Outcome {
    try {
      for (;;) {
        this.meter.levels = 0;
        try {
          for (let frame = this.#open.at(-1); frame !== undefined; frame = this.#open.at(-1)) this.#work(frame);
          return this.solve(goal);
        } catch (signal) {
          if (signal !== SUSPEND) throw signal;
        }
      }
    } finally {
      this.#assumed.clear();
      this.#provisional.length = 0;
      this.#open.length = 0;
    }
  }

  solve(claims: Goal): Outcome {
    this.meter.spend(2 + claims.length);
    const goal = this.#normalize(claims);
    if (goal === undefined) return EMPTY;
    const key = goal.length === 1 ? String(goal[0]) : goal.join();
    const known = this.#solved.get(key);
    if (known !== undefined) return known;
    const assumption = this.#assumed.get(key);
    if (assumption !== undefined) {
      this.#leanOn(assumption);
      return EMPTY;
    }
    const order = this.#opened++;
    const frame: Frame = { key, goal, order, leansOn: order, provisionalBefore: this.#provisional.length };
    this.#open.push(frame);
    this.#assumed.set(key, order);
    if (this.meter.levels > SUSPEND_AT) throw SUSPEND;
    return this.#work(frame);
  }

  /** The goal's claims, each once and the positive ones first, or nothing where two contradict. */
  #normalize(claims: Goal): Goal | undefined {
    const goal: Claim[] = [];
    for (const claim of claims) {
      if (claim === -this.anything || goal.includes(-claim)) return undefined;
      if (claim !== this.anything && !goal.includes(claim)) goal.push(claim);
    }
    this.meter.spend((goal.length * goal.length) >> 7);
    return sortNumbers(goal).reverse();
  }

  #work(frame: Frame): Outcome {
    this.meter.spend(20);
    this.meter.descend(LEVELS_PER_GOAL);
    const outcome = this.#withinLimits(this.search(frame.goal));
    this.meter.ascend(LEVELS_PER_GOAL);
    this.#open.pop();
    if (outcome.status === "empty" && frame.leansOn < frame.order) {
      this.#assumed.set(frame.key, frame.leansOn);
      this.#provisional.push(frame.key);
      this.#leanOn(frame.leansOn);
      return outcome;
    }
    for (const key of this.#provisional.splice(frame.provisionalBefore)) {
      this.#assumed.delete(key);
      if (outcome.status === "empty") this.#solved.set(key, EMPTY);
    }
    this.#assumed.delete(frame.key);
    this.#solved.set(frame.key, outcome);
    return outcome;
  }

  #leanOn(order: number): void {
    const frame = this.#open.at(-1) as Frame;
    frame.leansOn = Math.min(frame.leansOn, order);
  }

  #withinLimits(outcome: Outcome): Outcome {
    if (outcome.status !== "found") return outcome;
    const { size, depth } = this.#extentOf(outcome.value);
    if (size > MAX_WITNESS_SIZE) return unknown(this.meter.focus, TOO_LARGE);
    if (depth <= MAX_WITNESS_DEPTH) return outcome;
    return unknown(
      this.meter.focus,
      `a document that shows the difference would nest more than ${MAX_WITNESS_DEPTH} deep`,
    );
  }

  /** Witnesses share their parts, so one that is cheap to build can be vast when written out. */
  #extentOf(value: ExactValue): Extent {
    if (typeof value === "string") return { size: 1 + (value.length >> 4), depth: 0 };
    if (typeof value !== "object" || value === null || value instanceof Decimal) return { size: 1, depth: 0 };
    return remembered(this.#extents, value, () => {
      let size = 1;
      let depth = 1;
      if (!Array.isArray(value)) for (const name of Object.keys(value)) size += name.length >> 4;
      for (const child of Array.isArray(value) ? value : Object.values(value)) {
        const inner = this.#extentOf(child);
        size += inner.size;
        depth = Math.max(depth, inner.depth + 1);
      }
      return { size, depth };
    });
  }
}
