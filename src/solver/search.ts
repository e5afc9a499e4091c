import { type ExactValue, isPlain } from "../json/value.js";
import { ARRAY, BOOLEAN, NULL, NUMBER, OBJECT, STRING, type TypeSet } from "../schema/types.js";
import { align, NARROW } from "./align.js";
import { Assignment } from "./assignment.js";
import type { Goal } from "./claims.js";
import type { Context, Theory } from "./context.js";
import { lemmaFor } from "./lemmas.js";
import { EMPTY, found, type Outcome, type Unknown, unknown } from "./outcome.js";
import { FALSE, type Term } from "./terms.js";
import { solveArray } from "./theories/array.js";
import { NOT_A_DOUBLE, solveNumber } from "./theories/number.js";
import { solveObject } from "./theories/object.js";
import { solveString } from "./theories/string.js";

/** Each type's theory, or all its values, in the order that gives the plainest witnesses. */
const TYPES: readonly (readonly [TypeSet, Theory | readonly ExactValue[]])[] = [
  [STRING, solveString],
  [NUMBER, solveNumber],
  [BOOLEAN, [true, false]],
  [NULL, [null]],
  [OBJECT, solveObject],
  [ARRAY, solveArray],
];

const MAX_NESTING = 2500;
/** After this many conflicts, a search is hard enough to spend steps on aligning its unions. */
const HARD = 24;

/** Looks for a value that meets a goal, one JSON type at a time. */
export function search(goal: Goal, context: Context): Outcome {
  let doubt: Unknown | undefined;
  for (const [type, theory] of TYPES) {
    const roots: Term[] = [];
    for (const claim of goal) {
      if (roots.at(-1) !== FALSE) roots.push(context.evaluator.lowering.termFor(claim, type));
    }
    if (roots.at(-1) === FALSE) continue;
    const outcome =
      typeof theory === "function" ? new Search(roots, type, theory, context).run() : firstOf(theory, roots, context);
    if (outcome.status === "found") return outcome;
    if (outcome.status === "unknown") doubt ??= outcome;
  }
  return doubt ?? EMPTY;
}

function firstOf(values: Iterable<ExactValue>, roots: readonly Term[], { evaluator, terms }: Context): Outcome {
  let outcome = EMPTY;
  for (const value of values) {
    if (!roots.every((root) => evaluator.holds(root, value))) continue;
    if (isPlain(value)) return found(value);
    outcome = unknown(terms.origin(roots[0] as Term), NOT_A_DOUBLE);
  }
  return outcome;
}

/** A lemma, and how far the search has got through its alternatives. */
interface Branching {
  readonly term: Term;
  /** The value that broke the term. */
  readonly candidate: ExactValue | undefined;
  readonly alternatives: readonly Term[];
  next: number;
  doubt?: Unknown;
}

/**
 * The search within one type. The theory proposes a value for the atoms asserted so far; if it breaks a pending term,
 * the search branches on a lemma for that term. So a disjunction that the candidate already meets is never opened.
 */
class Search {
  readonly #state: Assignment;
  /** The lemma whose alternatives last ran out, and for each term when that last happened to it. */
  #culprit: Branching | undefined;
  readonly #conflicts = new Map<Term, number>();
  #clock = 0;
  readonly #aligned = new Map<Term, Term>();

  constructor(
    private readonly roots: readonly Term[],
    private readonly type: TypeSet,
    private readonly theory: Theory,
    private readonly context: Context,
  ) {
    this.#state = new Assignment(context.terms, context.meter, type === OBJECT || type === ARRAY);
  }

  run(): Outcome {
    return this.roots.every((root) => this.#state.assert(root)) ? this.#explore() : EMPTY;
  }

  #explore(): Outcome {
    const { context } = this;
    if (!this.#state.propagate()) return EMPTY;
    context.meter.spend(4 + this.#state.atoms.length);
    const listed = this.#shortestList();
    if (listed !== undefined) return firstOf(listed.values(), this.roots, context);
    const proposal = this.theory(this.#state.atoms, context);
    if (proposal.status === "empty") return proposal;
    const first = this.#choose(proposal.status === "found" ? proposal.value : undefined);
    if (first === undefined) return proposal;
    if (context.meter.nesting > MAX_NESTING)
      return unknown(context.meter.focus, "too many choices depend on each other");
    context.meter.nesting++;
    const outcome = this.#branch(first);
    context.meter.nesting--;
    return outcome;
  }

  #shortestList(): ReadonlyMap<string, ExactValue> | undefined {
    let shortest: ReadonlyMap<string, ExactValue> | undefined;
    for (const atom of this.#state.atoms) {
      const values = this.context.terms.valuesOf(atom);
      if (values !== undefined && values.size < (shortest?.size ?? Infinity)) shortest = values;
    }
    return shortest;
  }

  /**
   * Of the pending terms that the candidate breaks (or, with no candidate, that are undecided), the one most lately
   * in a conflict, and else the one with the fewest alternatives.
   */
  #choose(candidate: ExactValue | undefined): Branching | undefined {
    const state = this.#state;
    let best: Branching | undefined;
    let latest = 0;
    for (const term of state.pending) {
      const conflict = this.#conflicts.get(term) ?? 0;
      if (conflict < latest || (state.isSettled(term) && (candidate === undefined || this.#isDisjunction(term))))
        continue;
      if (candidate !== undefined && this.context.evaluator.holds(term, candidate)) continue;
      const branching = this.#branching(term, candidate);
      if (branching === undefined) continue;
      if (branching.alternatives.length === 0) return branching;
      if (conflict > latest || branching.alternatives.length < (best?.alternatives.length ?? Infinity))
        best = branching;
      latest = conflict;
    }
    return best;
  }

  /** Whether the term holds as soon as one alternative does. */
  #isDisjunction(term: Term): boolean {
    const { kind } = this.context.terms.formula(term);
    return kind === "any" ? term > 0 : kind !== "one" && kind !== "values";
  }

  #branching(term: Term, candidate: ExactValue | undefined): Branching | undefined {
    const state = this.#state;
    const restated = this.#restate(term);
    const isBroken = restated !== term && candidate !== undefined && !this.context.evaluator.holds(restated, candidate);
    const lemma = isBroken ? [restated] : lemmaFor(term, candidate, state.atoms, this.context);
    // An alternative that is asserted and still broken is pending itself, and has a lemma of its own.
    if (lemma === undefined || lemma.some((each) => state.isAsserted(each))) return undefined;
    this.context.meter.spend(4 + lemma.length);
    return { term, candidate, alternatives: lemma.filter((each) => !state.isRefuted(each)), next: 0 };
  }

  /** An equivalent term that is easier to refute. It may rest on provisional answers, so it lasts for this search only. */
  #restate(term: Term): Term {
    if (term > 0 || this.#clock < HARD) return term;
    const isEmpty = (roots: Term[]): boolean =>
      new Search(roots, this.type, this.theory, this.context).run().status === "empty";
    const aligned = this.#aligned.get(term) ?? align(term, this.#state.pending, this.context.terms, isEmpty);
    this.#aligned.set(term, aligned).set(aligned, aligned);
    return aligned;
  }

  /**
   * Once the alternatives of any one lemma are spent, the branch is empty. After a failure further down, the search
   * turns to the lemma that failed there: if this decision had no part in that, it fails here too, and at once.
   */
  #branch(first: Branching): Outcome {
    const state = this.#state;
    let culprit: Branching | undefined;
    for (let current = first; ; ) {
      const alternative = current.alternatives[current.next++];
      if (alternative === undefined) {
        // A lemma with one alternative made no choice, so the blame stays with what failed under it.
        if (current.alternatives.length !== 1 || culprit === undefined) this.#culprit = current;
        this.#conflicts.set(current.term, ++this.#clock);
        return current.doubt ?? EMPTY;
      }
      const before = this.#clock;
      const outcome = this.#attempt(current.term, alternative);
      if (outcome.status === "found" || (outcome.status === "unknown" && first.candidate === undefined)) return outcome;
      if (outcome.status === "unknown") current.doubt ??= outcome;
      else if (!state.note(-alternative)) return EMPTY;

      culprit = this.#clock > before && state.isAsserted(this.#culprit?.term ?? FALSE) ? this.#culprit : undefined;
      if (culprit === undefined || current !== first || current.next === current.alternatives.length) continue;
      if (culprit.term !== first.term) current = this.#branching(culprit.term, culprit.candidate) ?? first;
    }
  }

  #attempt(term: Term, alternative: Term): Outcome {
    const { terms, meter } = this.context;
    const state = this.#state;
    meter.focus = terms.origin(term);
    const checkpoint = state.checkpoint();
    state.settle(term);
    const formula = terms.formula(term);
    const isChoice = term > 0 && formula.kind === "one" && formula.parts.length <= NARROW;
    const rivals = isChoice && formula.parts.includes(alternative) ? formula.parts : [];
    const isOpen = state.assert(alternative) && rivals.every((rival) => rival === alternative || state.note(-rival));
    const outcome = isOpen ? this.#explore() : EMPTY;
    state.rollBack(checkpoint);
    return outcome;
  }
}
