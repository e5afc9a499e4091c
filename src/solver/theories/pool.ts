import { jsonKey } from "../../json/equal.js";
import { type ExactValue, isPlain } from "../../json/value.js";
import type { Goal } from "../claims.js";
import type { Inquiry } from "../context.js";
import { listedValues } from "../union-index.js";
import { neighbours, renumbered } from "./guesses.js";

/** The first few values come from the solver, which gives the plainest. */
const SOLVED_FIRST = 3;
const RENUMBERINGS = 12;

/**
 * The distinct values that meet a goal, found one at a time. Where it runs dry, there are no more. Solving costs more
 * with each value to avoid, so most values are guessed and tested.
 */
export class Pool {
  readonly values: ExactValue[] = [];
  /** The `jsonKey` of each value. */
  readonly keys: string[] = [];
  readonly #seen = new Set<string>();
  readonly #leads = this.#follow();
  #isDry = false;

  constructor(
    private readonly goal: Goal,
    private readonly inquiry: Inquiry,
  ) {}

  /** Whether there is a value at this index, which may be one past the last found. */
  has(index: number): boolean {
    if (index < this.values.length || this.#isDry) return index < this.values.length;
    const value = this.#guess() ?? this.#solve();
    if (value === undefined) {
      this.#isDry = true;
      return false;
    }
    this.values.push(value);
    this.keys.push(this.#keyOf(value));
    this.#seen.add(this.keys[index] as string);
    return true;
  }

  #solve(): ExactValue | undefined {
    const { claims, meter } = this.inquiry.context;
    for (const key of this.keys) meter.spend(6 + (key.length >> 3));
    return this.inquiry.find(this.values.length === 0 ? this.goal : [...this.goal, -claims.among([...this.values])]);
  }

  #guess(): ExactValue | undefined {
    const count = this.values.length;
    if (count < SOLVED_FIRST) return undefined;
    const model = this.values[SOLVED_FIRST - 1] as ExactValue;
    return this.#firstNew(renumbered(model, count), RENUMBERINGS) ?? this.#firstNew(this.#leads, count);
  }

  #firstNew(guesses: Iterator<ExactValue>, tries: number): ExactValue | undefined {
    for (let left = tries; left > 0; left--) {
      const { done, value } = guesses.next();
      if (done) break;
      if (!this.#seen.has(this.#keyOf(value)) && this.inquiry.context.evaluator.meetsAll(this.goal, value))
        return value;
    }
    return undefined;
  }

  /** The values that the goal lists or, where it lists none, the neighbours of each value found. */
  *#follow(): Generator<ExactValue> {
    const { claims } = this.inquiry.context;
    const listed = this.goal.map((claim) => claim > 0 && listedValues(claims.subject(claim))).find(Boolean);
    if (listed) yield* listed.filter(isPlain);
    else for (const value of this.values) yield* neighbours(value);
  }

  #keyOf(value: ExactValue): string {
    const key = jsonKey(value);
    this.inquiry.context.meter.spend(8 + (key.length >> (typeof value === "string" ? 3 : 1)));
    return key;
  }
}
