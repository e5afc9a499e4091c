import { jsonKey } from "../../json/equal.js";
import { type ExactValue, isJsonObject } from "../../json/value.js";
import type { Goal } from "../claims.js";
import type { Inquiry } from "../context.js";

/** The first few values come from the solver, which gives the plainest. */
const SOLVED_FIRST = 3;
const GUESSES = 12;

/** The distinct values that meet a goal, found one at a time. Where it runs dry, there are no more. */
export class Pool {
  readonly values: ExactValue[] = [];
  /** The `jsonKey` of each value. */
  readonly keys: string[] = [];
  readonly #seen = new Set<string>();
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
    this.keys.push(jsonKey(value));
    this.#seen.add(this.keys[index] as string);
    return true;
  }

  #solve(): ExactValue | undefined {
    const { claims, meter } = this.inquiry.context;
    meter.spend(6 * this.values.length);
    return this.inquiry.find(this.values.length === 0 ? this.goal : [...this.goal, -claims.among([...this.values])]);
  }

  /** Solving costs more with each value to avoid; renumbering an earlier value mostly gives a new one for nothing. */
  #guess(): ExactValue | undefined {
    if (this.values.length < SOLVED_FIRST) return undefined;
    const { evaluator, meter } = this.inquiry.context;
    let guesses = GUESSES;
    for (const guess of renumbered(this.values[SOLVED_FIRST - 1] as ExactValue, this.values.length)) {
      meter.spend(6);
      if (!this.#seen.has(jsonKey(guess)) && evaluator.meetsAll(this.goal, guess)) return guess;
      if (--guesses === 0) break;
    }
    return undefined;
  }
}

/** Copies of a value with one string or number in it changed according to `serial`. */
function* renumbered(value: ExactValue, serial: number): Generator<ExactValue> {
  if (typeof value === "number") {
    yield* [value + serial, value * (serial + 1)].filter(Number.isFinite);
  } else if (typeof value === "string") {
    const digits = String(serial);
    const letters = digits.replace(/\d/g, (digit) => "abcdefghij"[Number(digit)] as string);
    for (const mark of [digits, letters]) yield* [value + mark, value.slice(0, -mark.length) + mark];
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries())
      for (const other of renumbered(item, serial)) yield value.with(index, other);
  } else if (isJsonObject(value)) {
    for (const [name, member] of Object.entries(value)) {
      for (const other of renumbered(member, serial)) yield { ...value, [name]: other };
    }
  }
}
