import type { PatternBudget } from "../automata/limit.js";
import { SizeCounter } from "../json/parse/size-counter.js";
import { Hasher } from "./checks/hash.js";
import type { Stop } from "./stop.js";

/** Each branch that a union tries in vain can leave a stop, so older ones are let go. */
const MOST_STOPS = 1024;

/** All that one validation counts, spends and remembers. Values can change, so nothing of it holds for the next. */
export class Pass extends SizeCounter implements PatternBudget {
  spent = 0;
  earned = 0;
  /** The values that were tested, apart from those that generated code tested in place. */
  steps = 0;
  /** The steps on plans with subschemas, leaving out those behind a remembered answer. */
  tests = 0;
  /** Costly answers, by plan and value. Without them, recursive unions would take exponential time. */
  answers: Map<object, Map<unknown, boolean>> | undefined = undefined;
  /** The last one. */
  stop: Stop | undefined = undefined;
  #stops = 0;
  #hashes: Hasher | undefined = undefined;

  get hasher(): Hasher {
    this.#hashes ??= new Hasher();
    return this.#hashes;
  }

  /** Notes how far a container had passed, and gives the answer for it. */
  stopAt(plan: object, container: object, at: string | number): false {
    this.stop = { plan, container, at, inner: ++this.#stops % MOST_STOPS === 0 ? undefined : this.stop };
    return false;
  }

  /** Lets go of the value, so that the pass can serve again. */
  clear(): this {
    this.spent = 0;
    this.earned = 0;
    this.steps = 0;
    this.tests = 0;
    this.stop = undefined;
    this.#stops = 0;
    this.answers = undefined;
    this.#hashes = undefined;
    return this;
  }
}
