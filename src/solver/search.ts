import { type ExactValue, isPlain } from "../json/value.js";
import { ARRAY, BOOLEAN, NULL, NUMBER, OBJECT, STRING, type TypeSet } from "../schema/types.js";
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
/** Choosing a part of a `oneOf` up to this wide rules out the others at once. Wider ones rely on their index. */
const NARROW = 64;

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

interface Branching {
  readonly term: Term;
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
  /** The term whose alternatives last ran out. Trying it first again finds a conflict that no decision caused. */
  #culprit: Term | undefined;

  constructor(
    private readonly roots: readonly Term[],
    type: TypeSet,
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
    const branchings = this.#branchings(proposal.status === "found" ? proposal.value : undefined);
    if (branchings.size === 0) return proposal;
    if (context.meter.nesting > MAX_NESTING)
      return unknown(context.meter.focus, "too many choices depend on each other");
    context.meter.nesting++;
    const outcome = this.#branch(branchings, proposal.status === "unknown");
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

  /** A lemma for each pending term that the candidate breaks or, with no candidate, that is still undecided. */
  #branchings(candidate: ExactValue | undefined): Map<Term, Branching> {
    const state = this.#state;
    const branchings = new Map<Term, Branching>();
    for (const term of state.pending) {
      if (candidate === undefined ? state.isSettled(term) : this.context.evaluator.holds(term, candidate)) continue;
      // A settled disjunction is broken only through the alternative chosen for it, which has a lemma of its own.
      if (state.isSettled(term) && this.#isDisjunction(term)) continue;
      const lemma = lemmaFor(term, candidate, state.atoms, this.context);
      if (lemma === undefined) continue;
      this.context.meter.spend(4 + lemma.length);
      branchings.set(term, { term, alternatives: lemma.filter((each) => !state.isRefuted(each)), next: 0 });
    }
    return branchings;
  }

  #isDisjunction(term: Term): boolean {
    const { kind } = this.context.terms.formula(term);
    return kind === "any" ? term > 0 : kind !== "one" && kind !== "values";
  }

  /** Once the alternatives of any one lemma are spent, the branch is empty. */
  #branch(branchings: ReadonlyMap<Term, Branching>, isBlind: boolean): Outcome {
    let current = [...branchings.values()].reduce((a, b) => (b.alternatives.length < a.alternatives.length ? b : a));
    for (;;) {
      if (this.#culprit !== undefined && current.next + 1 < current.alternatives.length) {
        current = branchings.get(this.#culprit) ?? current;
      }
      const alternative = current.alternatives[current.next++];
      if (alternative === undefined) {
        this.#culprit = current.term;
        return current.doubt ?? EMPTY;
      }
      const outcome = this.#attempt(current.term, alternative);
      if (outcome.status === "found" || (outcome.status === "unknown" && isBlind)) return outcome;
      if (outcome.status === "unknown") current.doubt ??= outcome;
      else if (!this.#state.note(-alternative)) return EMPTY;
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
