import type { PatternBudget } from "../automata/limit.js";
import { SizeCounter } from "../json/parse/size-counter.js";
import { Hasher } from "./checks/hash.js";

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
  private hashes: Hasher | undefined = undefined;

  get hasher(): Hasher {
    this.hashes ??= new Hasher();
    return this.hashes;
  }

  /** Lets go of the value, so that the pass can serve again. */
  clear(): this {
    this.spent = 0;
    this.earned = 0;
    this.steps = 0;
    this.tests = 0;
    this.answers = undefined;
    this.hashes = undefined;
    return this;
  }
}
