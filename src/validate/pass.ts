import type { PatternBudget } from "../automata/limit.js";
import { SizeCounter } from "../json/parse/size-counter.js";
import { Hasher } from "./checks/hash.js";

/** All that one validation counts, spends and remembers. Values can change, so nothing is kept for the next. */
export class Pass extends SizeCounter implements PatternBudget {
  spent = 0;
  earned = 0;
  /** The tests so far, leaving out those behind a remembered answer. */
  tests = 0;
  /** Costly answers, by plan and value. Without them, recursive unions would take exponential time. */
  answers: Map<object, Map<unknown, boolean>> | undefined = undefined;
  private hashes: Hasher | undefined = undefined;

  get hasher(): Hasher {
    this.hashes ??= new Hasher();
    return this.hashes;
  }
}
