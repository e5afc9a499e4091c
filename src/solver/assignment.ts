import type { Meter } from "./meter.js";
import { type Connective, FALSE, type Formula, NARROW, type Term, type Terms, TRUE, WIDE } from "./terms.js";

const HOLDS = 1;
const ASSERTED = 2;
const SETTLED = 4;

export type Checkpoint = readonly [trail: number, atoms: number, pending: number, denied: number];

/** What one branch of the search has committed to, with the means to take it back. */
export class Assignment {
  /** The signed atoms for the theory to satisfy. */
  readonly atoms: Term[] = [];
  /** Asserted terms that leave a choice. A candidate value is tested against them. */
  readonly pending: Term[] = [];
  readonly #flags = new Map<Term, number>();
  /** Pairs of a term and the flags that it had before. */
  readonly #trail: number[] = [];
  readonly #denied: ReadonlySet<Term>[] = [];

  constructor(
    private readonly terms: Terms,
    private readonly meter: Meter,
    private readonly isCompound: boolean,
  ) {}

  checkpoint(): Checkpoint {
    return [this.#trail.length, this.atoms.length, this.pending.length, this.#denied.length];
  }

  rollBack([trail, atoms, pending, denied]: Checkpoint): void {
    while (this.#trail.length > trail) {
      const flags = this.#trail.pop() as number;
      this.#flags.set(this.#trail.pop() as Term, flags);
    }
    this.atoms.length = atoms;
    this.pending.length = pending;
    this.#denied.length = denied;
  }

  isRefuted(term: Term): boolean {
    if (term === FALSE || this.#has(-term, HOLDS)) return true;
    if (this.#denied.length === 0) return false;
    this.meter.spend(this.#denied.length >> 2);
    return this.#denied.some((parts) => parts.has(term));
  }

  isAsserted(term: Term): boolean {
    return term === TRUE || this.#has(term, ASSERTED);
  }

  /** Records a term that follows from what is asserted. It rules out its negation, and puts no work on the theory. */
  note(term: Term): boolean {
    this.meter.spend(1);
    if (this.isRefuted(term)) return false;
    this.#flag(term, HOLDS);
    return true;
  }

  /** Marks a pending term as one for which an alternative has been asserted. */
  settle(term: Term): void {
    this.#flag(term, SETTLED);
  }

  isSettled(term: Term): boolean {
    return this.#has(term, SETTLED);
  }

  /** Commits to a term and to all in it that needs no choice. False on a contradiction. */
  assert(term: Term): boolean {
    if (this.isAsserted(term)) return true;
    this.meter.spend(2);
    if (this.isRefuted(term)) return false;
    this.#flag(term, HOLDS | ASSERTED);
    const formula = this.terms.formula(term);
    if (term > 0 && formula.kind === "all") return this.#assertEach(formula.parts, 1);
    if (term < 0 && formula.kind === "any") {
      if (formula.parts.length <= WIDE) return this.#assertEach(formula.parts, -1);
      if (!this.#deny(formula)) return false;
    }
    (this.#leavesChoice(term, formula) ? this.pending : this.atoms).push(term);
    return true;
  }

  #assertEach(parts: readonly Term[], sign: 1 | -1): boolean {
    this.meter.descend();
    const isConsistent = parts.every((part) => this.assert(sign * part));
    this.meter.ascend();
    return isConsistent;
  }

  /** Rules out every part of a union: one by one, or as a set where that would cost more than the rest of a search. */
  #deny(union: Connective): boolean {
    if (union.parts.length <= NARROW) return union.parts.every((part) => this.note(-part));
    const parts = this.terms.partSet(union);
    this.#denied.push(parts);
    this.meter.spend(this.#flags.size);
    return ![...this.#flags.keys()].some((term) => parts.has(term) && this.#has(term, HOLDS));
  }

  /** Asserts the last alternative of each clause that has one left. False where a clause has none. */
  propagate(): boolean {
    for (let before = -1; before !== this.#trail.length; ) {
      before = this.#trail.length;
      for (const term of this.pending) {
        if (!this.isSettled(term) && !this.#propagateClause(term)) return false;
      }
      this.meter.spend(this.pending.length >> 2);
    }
    return true;
  }

  #propagateClause(term: Term): boolean {
    const formula = this.terms.formula(term);
    if (!("parts" in formula) || (formula.kind === "all") === term > 0) return true;
    let only: Term | undefined;
    for (const part of formula.parts) {
      this.meter.spend(1);
      const alternative = term > 0 ? part : -part;
      if (this.isRefuted(alternative)) continue;
      if (only !== undefined) return true;
      only = alternative;
    }
    this.settle(term);
    return only !== undefined && this.assert(only);
  }

  #leavesChoice(term: Term, formula: Formula): boolean {
    if ("parts" in formula) return true;
    if (term > 0) return false;
    if (formula.kind === "required") return formula.names.size > 1;
    return formula.kind === "members" || (formula.kind === "values" && this.isCompound);
  }

  #has(term: Term, flag: number): boolean {
    return ((this.#flags.get(term) ?? 0) & flag) !== 0;
  }

  #flag(term: Term, flags: number): void {
    const before = this.#flags.get(term) ?? 0;
    this.#trail.push(term, before);
    this.#flags.set(term, before | flags);
  }
}
