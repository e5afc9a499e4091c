import type { ExactValue } from "../json/value.js";
import { ARRAY, OBJECT, type TypeSet } from "../schema/types.js";
import { Assignment } from "./assignment.js";
import type { Context, Theory } from "./context.js";
import { lemmaFor, openTagOf } from "./lemmas.js";
import { EMPTY, type Outcome, type Unknown, unknown } from "./outcome.js";
import { NARROW, type Term } from "./terms.js";
import { firstOf, shortestList } from "./theories/listed.js";
import { UnionPairs } from "./union-pairs.js";

/** Leaves part of the call stack for the theories and for testing candidates. */
const MAX_CHOICE_LEVELS = 900;

/** A failed side search is tried again only with this many times the suspects, as each alternative may add its own. */
const RETRY_GROWTH = 1.4;

interface Branching {
  readonly term: Term;
  readonly alternatives: readonly Term[];
}

/** What a search and its side searches have learnt. It may rest on provisional answers, so it is not kept longer. */
class History {
  /** The number of conflicts so far: of lemmas whose alternatives ran out. */
  clock = 0;
  readonly lastConflict = new Map<Term, number>();

  constructor(readonly unionPairs: UnionPairs) {}
}

/**
 * The search within one type. The theory proposes a value for the atoms asserted so far; if it breaks a pending term,
 * the search branches on a lemma for that term. So a disjunction that the candidate already meets is never opened.
 */
export class Search {
  readonly #state: Assignment;

  constructor(
    private readonly roots: readonly Term[],
    private readonly type: TypeSet,
    private readonly theory: Theory,
    private readonly context: Context,
    private readonly history = new History(new UnionPairs(context)),
    /** A side search may start others only on fewer suspects than its own, so they end. */
    private readonly suspects = Infinity,
  ) {
    this.#state = new Assignment(context.terms, context.meter, type === OBJECT || type === ARRAY);
  }

  run(): Outcome {
    return this.roots.every((root) => this.#state.assert(root)) ? this.#explore() : EMPTY;
  }

  #explore(): Outcome {
    const { context } = this;
    const { meter, terms } = context;
    const { atoms, pending } = this.#state;
    if (!this.#state.propagate()) return EMPTY;
    meter.spend(10 + atoms.length);
    meter.focus ??= terms.origin(atoms.at(-1) ?? 0);
    const listed = shortestList(atoms, terms);
    if (listed !== undefined) return firstOf(listed, this.roots, context);
    const proposal = this.theory(atoms, context);
    if (proposal.status === "empty") return proposal;
    const candidate = proposal.status === "found" ? proposal.value : undefined;
    const branching = this.#choose(candidate);
    if (branching === undefined) return proposal;
    if (meter.levels > MAX_CHOICE_LEVELS) return unknown(meter.focus, "too many choices depend on each other");
    meter.descend();
    const restated = candidate === undefined ? [] : this.history.unionPairs.restate(pending, candidate, this.#isEmpty);
    const isOpen = restated.every((term) => this.#state.assert(term));
    const outcome = isOpen ? this.#branch(this.#edit() ?? branching, candidate === undefined) : EMPTY;
    meter.ascend();
    return outcome;
  }

  /**
   * Of the pending terms that the candidate breaks (or, with no candidate, that are undecided), the one most lately
   * in a conflict, and else the one with the fewest alternatives. A negated union waits while another may fix its tag.
   */
  #choose(candidate: ExactValue | undefined): Branching | undefined {
    const { atoms, pending } = this.#state;
    const waiting = this.type === OBJECT ? pending.filter((term) => openTagOf(term, atoms, this.context)) : [];
    const others = waiting.length > 0 ? pending.filter((term) => !waiting.includes(term)) : pending;
    return this.#chooseAmong(others, candidate) ?? this.#chooseAmong(waiting, candidate);
  }

  #chooseAmong(pending: readonly Term[], candidate: ExactValue | undefined): Branching | undefined {
    const state = this.#state;
    let best: Branching | undefined;
    let latest = 0;
    for (const term of pending) {
      const conflict = this.history.lastConflict.get(term) ?? 0;
      if (conflict < latest) continue;
      if (state.isSettled(term) && (candidate === undefined || this.#isDisjunction(term))) continue;
      if (candidate !== undefined && this.context.evaluator.holds(term, candidate)) continue;
      const lemma = lemmaFor(term, candidate, state.atoms, this.context);
      // An alternative that is asserted and still broken is pending itself, and has a lemma of its own.
      if (lemma === undefined || lemma.some((each) => state.isAsserted(each))) continue;
      this.context.meter.spend(4 + lemma.length);
      const alternatives = lemma.filter((each) => !state.isRefuted(each));
      if (alternatives.length === 0) return { term, alternatives };
      if (conflict > latest || alternatives.length < (best?.alternatives.length ?? Infinity))
        best = { term, alternatives };
      latest = conflict;
    }
    return best;
  }

  /** Where a few parts of a wide `oneOf` were edited, the search starts from those, and not from each of the others. */
  #edit(): Branching | undefined {
    const state = this.#state;
    const unions = state.pending.filter((term) => this.context.terms.formula(term).kind === "one");
    for (const term of unions) {
      for (const asserted of term < 0 ? unions : []) {
        const alternatives = asserted > 0 ? this.history.unionPairs.waysToFail(term, asserted) : undefined;
        if (alternatives?.every((each) => !state.isAsserted(each))) return { term, alternatives };
      }
    }
    return undefined;
  }

  /** Whether the term holds as soon as one alternative does. */
  #isDisjunction(term: Term): boolean {
    const { kind } = this.context.terms.formula(term);
    return kind === "any" ? term > 0 : kind !== "one" && kind !== "values";
  }

  /** With no candidate to go by (`isBlind`), one alternative that stays undecided ends the attempt at a proof. */
  #branch({ term, alternatives }: Branching, isBlind: boolean): Outcome {
    const { history } = this;
    const state = this.#state;
    const start = history.clock;
    let doubt: Unknown | undefined;
    let suspected = 0;
    for (const [index, alternative] of alternatives.entries()) {
      const outcome = this.#attempt(term, alternative);
      if (outcome.status === "found" || (outcome.status === "unknown" && isBlind)) return outcome;
      if (outcome.status === "unknown") doubt ??= outcome;
      else if (!state.note(-alternative)) return EMPTY;
      if (history.clock === start || index === alternatives.length - 1) continue;

      // If the terms that failed further down fail by themselves, this choice had no part in it, and no other will help.
      const suspects = state.pending.filter((each) => each !== term && (history.lastConflict.get(each) ?? 0) > start);
      if (suspects.length <= suspected * RETRY_GROWTH || suspects.length >= this.suspects) continue;
      if (this.#isEmpty([...state.atoms, ...suspects], suspects.length)) return EMPTY;
      suspected = suspects.length;
    }
    history.lastConflict.set(term, ++history.clock);
    return doubt ?? EMPTY;
  }

  #attempt(term: Term, alternative: Term): Outcome {
    const { terms, meter } = this.context;
    const state = this.#state;
    const formula = terms.formula(term);
    meter.focus = terms.origin(formula.kind === "all" ? alternative : term);
    const checkpoint = state.checkpoint();
    state.settle(term);
    const isChoice = term > 0 && formula.kind === "one" && formula.parts.length <= NARROW;
    const rivals = isChoice && formula.parts.includes(alternative) ? formula.parts : [];
    const isOpen = state.assert(alternative) && rivals.every((rival) => rival === alternative || state.note(-rival));
    const outcome = isOpen ? this.#explore() : EMPTY;
    state.rollBack(checkpoint);
    return outcome;
  }

  readonly #isEmpty = (roots: readonly Term[], suspects = this.suspects): boolean => {
    this.context.meter.descend(3);
    const { status } = new Search(roots, this.type, this.theory, this.context, this.history, suspects).run();
    this.context.meter.ascend(3);
    return status === "empty";
  };
}
