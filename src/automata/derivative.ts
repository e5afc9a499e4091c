import { remembered } from "../collections/once.js";
import { hasChar } from "./char-set.js";
import type { Expression } from "./expression.js";
import { type Guard, MATCHED, type Term, type Terms, type Thread } from "./terms.js";

export const END_OF_TEXT = -1;

/** The guards under which something holds, or undefined if it does not. */
type Condition = readonly Guard[] | undefined;

const NO_GUARDS: readonly Guard[] = [];

function both(first: readonly Guard[], second: Condition): Condition {
  if (second === undefined || first.length === 0) return second;
  return second.length === 0 ? first : [...first, ...second];
}

/** Reads one character, or the end of the text: turns what was left to match before it into what is left after it. */
export class Derivative {
  /** Expressions visited. No loop over a set ends early, so the count does not depend on the order of interning. */
  work = 0;
  private lookedBehind: Map<Expression, readonly Term[]> | undefined;

  constructor(
    private readonly terms: Terms,
    private readonly codePoint: number,
    private readonly atStart: boolean,
    /** The partial matches, up to here, of the body of a lookbehind. */
    private readonly historyOf: (body: Expression) => readonly Term[],
  ) {}

  /** With `stopping`, only the lookbehinds that end before this character go on, as their guards. */
  of(terms: readonly Term[], stopping = false): readonly Term[] {
    const out: Term[] = [];
    for (const term of terms) {
      let condition: Condition = NO_GUARDS;
      for (const guard of term.guards) {
        const rest = this.terms.guard(this.of(guard.terms), guard.negated);
        condition &&= both(condition, rest);
      }
      let thread = term.thread;
      for (; condition !== undefined && thread.next !== undefined; thread = thread.next) {
        condition = this.resume(thread.expression, thread.min, thread.max, thread.next, condition, stopping ? [] : out);
      }
      if (condition !== undefined && thread.isBehind === stopping) out.push(this.terms.term(MATCHED, condition));
    }
    this.work += terms.length + out.length;
    return this.terms.union(out);
  }

  private enter(expression: Expression, next: Thread, guards: readonly Guard[], out: Term[]): Condition {
    if (expression.kind === "repeat") return this.resume(expression, expression.min, expression.max, next, guards, out);
    return this.resume(expression, 0, 0, next, guards, out);
  }

  /** Adds to `out` the ways in which `expression` takes the character, and returns when it can take nothing. */
  private resume(
    expression: Expression,
    min: number,
    max: number,
    next: Thread,
    guards: readonly Guard[],
    out: Term[],
  ): Condition {
    const { terms } = this;
    this.work++;
    switch (expression.kind) {
      case "chars":
        if (hasChar(expression.set, this.codePoint)) out.push(terms.term(next, guards));
        return undefined;
      case "sequence": {
        let condition: Condition = guards;
        for (let index = min; condition !== undefined && index < expression.items.length; index++) {
          const item = expression.items[index] as Expression;
          if (this.refuses(item)) return undefined;
          condition = this.enter(item, terms.thread(expression, index + 1, 0, next), condition, out);
        }
        return condition;
      }
      case "choice": {
        const ways: Term[] = [];
        let isFree = false;
        for (const item of expression.items) {
          const condition = this.enter(item, next, guards, out);
          if (condition === guards) isFree = true;
          else if (condition !== undefined) ways.push(terms.term(MATCHED, condition.slice(guards.length)));
        }
        return isFree ? guards : both(guards, terms.guard(ways, false));
      }
      case "repeat": {
        const { body } = expression;
        if (this.refuses(body)) return min === 0 ? guards : undefined;
        const empty = this.enter(body, terms.thread(expression, Math.max(min - 1, 0), max - 1, next), guards, out);
        // Where one round can be empty, any number can, so none is needed after this one.
        if (empty !== undefined && min > 1) this.enter(body, terms.thread(expression, 0, max - 1, next), empty, out);
        return min === 0 ? guards : empty;
      }
      case "ahead": {
        const rest = this.of([terms.term(terms.start(expression.body, MATCHED), NO_GUARDS)]);
        return both(guards, terms.guard(rest, expression.negated));
      }
      case "behind":
        return both(guards, terms.guard(this.endingHere(expression.body), expression.negated));
      case "start":
        return this.atStart ? guards : undefined;
      case "end":
        return this.codePoint === END_OF_TEXT ? guards : undefined;
    }
  }

  /** Spares the making of a thread in the commonest case. */
  private refuses(expression: Expression): boolean {
    return expression.kind === "chars" && !hasChar(expression.set, this.codePoint);
  }

  private endingHere(body: Expression): readonly Term[] {
    this.lookedBehind ??= new Map();
    return remembered(this.lookedBehind, body, () => this.of(this.historyOf(body), true));
  }
}
