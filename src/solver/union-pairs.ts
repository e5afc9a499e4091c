import { remembered } from "../collections/once.js";
import type { ExactValue } from "../json/value.js";
import type { Context } from "./context.js";
import { type Connective, NARROW, type Term, WIDE } from "./terms.js";

/** Relates a negated `oneOf` to the asserted ones, of which it is often another version. */
export class UnionPairs {
  readonly #aligned = new Map<string, Term>();
  readonly #ways = new Map<string, readonly Term[] | undefined>();

  constructor(private readonly context: Context) {}

  /**
   * The two ways in which a wide `oneOf` can fail while another holds that has mostly the same parts. Either the part
   * that holds is gone, and not exactly one new part holds; or it is a shared one, and a new part holds too.
   */
  waysToFail(term: Term, asserted: Term): readonly Term[] | undefined {
    const { terms, meter } = this.context;
    const [denied, held] = [terms.formula(term), terms.formula(asserted)];
    if (denied.kind !== "one" || held.kind !== "one" || held.parts.length <= WIDE) return undefined;
    return remembered(this.#ways, `${term} ${asserted}`, () => {
      meter.spend(held.parts.length + denied.parts.length);
      const gone = held.parts.filter((part) => !terms.partSet(denied).has(part));
      const added = denied.parts.filter((part) => !terms.partSet(held).has(part));
      if (gone.length + added.length > WIDE) return undefined;
      const origin = terms.origin(term);
      const isGone = terms.any(gone, origin);
      return [
        terms.all([isGone, -terms.one(added, origin)], origin),
        terms.all([-isGone, terms.any(added, origin)], origin),
      ];
    });
  }

  /**
   * Restates the negated unions whose overlap the candidate shows with the parts of the asserted ones, wherever two
   * parts are spelt differently but mean the same. The search can then count on one part holding exactly when its twin
   * does, and need not find that out again under each combination of the others.
   */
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
