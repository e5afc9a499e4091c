import type { ExactValue } from "../json/value.js";
import type { Context } from "./context.js";
import { type Connective, NARROW, type Term } from "./terms.js";

/**
 * Restates a negated `oneOf` whose parts overlap with the parts of the asserted ones, wherever two parts are spelt
 * differently but mean the same. The search can then count on one part holding exactly when its twin does, and need
 * not find that out again under each combination of the others.
 */
export class Aligner {
  readonly #aligned = new Map<string, Term>();

  constructor(private readonly context: Context) {}

  /** Equivalents for those of the pending terms whose overlap the candidate shows. */
  restate(pending: readonly Term[], candidate: ExactValue, isEmpty: (all: Term[]) => boolean): Term[] {
    const unions = pending.filter((term) => this.#union(term).parts.length > 0);
    const asserted = unions.filter((term) => term > 0);
    if (asserted.length === 0) return [];
    return unions
      .filter((term) => term < 0 && this.context.evaluator.holding(this.#union(term), candidate, 2).length === 2)
      .map((term) => {
        const key = `${term} ${asserted}`;
        const aligned = this.#aligned.get(key) ?? this.#align(term, asserted, isEmpty);
        this.#aligned.set(key, aligned).set(`${aligned} ${asserted}`, aligned);
        return aligned;
      });
  }

  #align(term: Term, asserted: readonly Term[], isEmpty: (all: Term[]) => boolean): Term {
    const { terms } = this.context;
    const { parts } = this.#union(term);
    const known = new Set(asserted.flatMap((each) => this.#union(each).parts));
    const spare = new Set([...known].filter((part) => !parts.includes(part)));
    const aligned = parts.map((part) => {
      const twin = known.has(part) ? part : [...spare].find((each) => isEmpty([each, -part]) && isEmpty([part, -each]));
      spare.delete(twin ?? part);
      return twin ?? part;
    });
    return -terms.one(aligned, terms.origin(term));
  }

  #union(term: Term): Connective {
    const formula = this.context.terms.formula(term);
    return formula.kind === "one" && formula.parts.length <= NARROW ? formula : NO_UNION;
  }
}

const NO_UNION: Connective = { kind: "one", parts: [] };
