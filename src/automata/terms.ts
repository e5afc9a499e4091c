// What is left to match at some place in a text. All three kinds are interned, so equal ones are identical.
import { EMPTY, type Expression } from "./expression.js";

/** A stack of expressions to match in turn. */
export interface Thread {
  readonly id: number;
  readonly expression: Expression;
  /** For a repeat, the rounds still needed and still allowed. For a sequence, `min` is the index of the next item. */
  readonly min: number;
  readonly max: number;
  readonly next: Thread | undefined;
  /** Whether the stack ends in `LOOKED_BEHIND`. */
  readonly isBehind: boolean;
  /** No fewer characters finish it. */
  readonly distance: number;
}

/** A lookahead under way: one of `terms` must match the rest of the text or, if negated, none. */
export interface Guard {
  readonly id: number;
  readonly terms: readonly Term[];
  readonly negated: boolean;
}

/** A thread that counts only if its guards hold. */
export interface Term {
  readonly id: number;
  readonly thread: Thread;
  readonly guards: readonly Guard[];
}

/** The bottom of a stack: the match is made, whatever follows. */
export const MATCHED: Thread = {
  id: 0,
  expression: EMPTY,
  min: 0,
  max: 0,
  next: undefined,
  isBehind: false,
  distance: 0,
};
/** The bottom of a lookbehind's stack: its body ends just here. */
export const LOOKED_BEHIND: Thread = { ...MATCHED, id: 1, isBehind: true };
export const ALWAYS: Term = { id: 0, thread: MATCHED, guards: [] };

export function keyOf(items: readonly { id: number }[]): string {
  let key = "";
  for (const { id } of items) key += `${id},`;
  return key;
}

function sortedSet<T extends { id: number }>(items: readonly T[]): readonly T[] {
  return items.length < 2 ? items : [...new Set(items)].sort((a, b) => a.id - b.id);
}

export class Terms {
  private readonly threads = new Map<string, Thread>();
  private readonly guards = new Map<string, Guard>();
  private readonly terms = new Map<number | string, Term>([[MATCHED.id, ALWAYS]]);

  get size(): number {
    return this.threads.size + this.guards.size + this.terms.size;
  }

  /** `expression` from its beginning, and then `next`. */
  start(expression: Expression, next: Thread): Thread {
    if (expression.kind === "repeat") return this.thread(expression, expression.min, expression.max, next);
    return this.thread(expression, 0, 0, next);
  }

  thread(expression: Expression, min: number, max: number, next: Thread): Thread {
    if (expression.kind === "repeat" ? max === 0 : expression.kind === "sequence" && min === expression.items.length) {
      return next;
    }
    const key = `${expression.id},${min},${max},${next.id}`;
    let thread = this.threads.get(key);
    if (thread === undefined) {
      const distance = shortestRest(expression, min) + next.distance;
      thread = { id: this.threads.size + 2, expression, min, max, next, isBehind: next.isBehind, distance };
      this.threads.set(key, thread);
    }
    return thread;
  }

  term(thread: Thread, unsorted: readonly Guard[]): Term {
    const guards = sortedSet(unsorted);
    const key = guards.length === 0 ? thread.id : `${thread.id}:${keyOf(guards)}`;
    let term = this.terms.get(key);
    if (term === undefined) {
      term = { id: this.terms.size, thread, guards };
      this.terms.set(key, term);
    }
    return term;
  }

  /** The guards under which one of `options` matches or, if negated, none. Undefined if that cannot be. */
  guard(options: readonly Term[], negated: boolean): readonly Guard[] | undefined {
    const terms = this.union(options);
    if (terms.length === 0 || terms[0] === ALWAYS) return (terms.length === 0) === negated ? [] : undefined;
    const key = `${negated}${keyOf(terms)}`;
    let guard = this.guards.get(key);
    if (guard === undefined) {
      guard = { id: this.guards.size, terms, negated };
      this.guards.set(key, guard);
    }
    return [guard];
  }

  /** The one spelling of a choice between terms. */
  union(terms: readonly Term[]): readonly Term[] {
    if (terms.length < 2) return terms;
    return terms.includes(ALWAYS) ? [ALWAYS] : sortedSet(this.mergeCounts(terms));
  }

  /** The same term, from another table. */
  adopt(term: Term): Term {
    const copy = (thread: Thread): Thread =>
      thread.next === undefined ? thread : this.thread(thread.expression, thread.min, thread.max, copy(thread.next));
    const guards = term.guards.flatMap(
      ({ terms, negated }) =>
        this.guard(
          terms.map((t) => this.adopt(t)),
          negated,
        ) ?? [],
    );
    return this.term(copy(term.thread), guards);
  }

  /** `a{2}b|a{3}b` is `a{2,3}b`. Without this, a search for `a{1000}` would hold a term for each start. */
  private mergeCounts(terms: readonly Term[]): readonly Term[] {
    const counting = terms.filter(isCounting);
    if (counting.length < 2) return terms;
    const merged = terms.filter((term) => !isCounting(term));
    const threads = counting.map((term) => term.thread as Thread & { next: Thread });
    threads.sort((a, b) => a.expression.id - b.expression.id || a.next.id - b.next.id || a.min - b.min);
    for (let index = 0; index < threads.length; ) {
      const { expression, min, next } = threads[index] as Thread & { next: Thread };
      let max = min;
      for (
        let other = threads[index];
        other?.expression === expression && other.next === next;
        other = threads[++index]
      ) {
        if (other.min > max + 1) break;
        max = Math.max(max, other.max);
      }
      merged.push(this.term(this.thread(expression, min, max, next), []));
    }
    return merged;
  }
}

function isCounting({ thread, guards }: Term): boolean {
  return guards.length === 0 && thread.expression.kind === "repeat" && (thread.min > 0 || thread.max < Infinity);
}

function shortestRest(expression: Expression, min: number): number {
  if (expression.kind === "repeat") return expression.body.shortest * min;
  if (expression.kind !== "sequence") return expression.shortest;
  return expression.rests[min] as number;
}
