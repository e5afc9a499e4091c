import { Alphabet } from "./alphabet.js";
import { Derivative, END_OF_TEXT } from "./derivative.js";
import { ANYTHING, type Expression, isAnchored, partsOf } from "./expression.js";
import { ALWAYS, keyOf, LOOKED_BEHIND, MATCHED, type Term, Terms, type Thread } from "./terms.js";

/** The state in which no text can match any more. */
export const REJECTED = 0;
/** The state in which every text has matched. */
export const ACCEPTED = 1;
export const INITIAL = 2;
const NOT_BUILT = -1;

/** Past this much in terms and transitions, an automaton is worth building again. */
const MAX_SIZE = 400_000;

interface State {
  /** What is left of the pattern, and then the history of each lookbehind. */
  readonly parts: readonly (readonly Term[])[];
  accepts: boolean | undefined;
  /** Spent on the state's transitions and acceptance so far. */
  work: number;
}

/** The deterministic automaton of the texts in which an expression finds a match. States are built as they are met. */
export class Automaton {
  readonly alphabet: Alphabet;
  private readonly width: number;
  private readonly lookbehinds: Expression[];
  private terms = new Terms();
  private states: State[] = [];
  private numbers = new Map<string, number>();
  private table = new Int32Array(0);
  private weight = 0;

  constructor(expression: Expression) {
    const parts = partsOf(expression);
    const sets = new Map(parts.flatMap((part) => (part.kind === "chars" ? [[part.set.join(), part.set]] : [])));
    this.alphabet = new Alphabet([...sets.values()]);
    this.width = this.alphabet.classes.length;
    this.lookbehinds = [...new Set(parts.flatMap((part) => (part.kind === "behind" ? part.body : [])))];

    const search = (body: Expression, bottom: Thread): Term[] => {
      const thread = this.terms.start(body, bottom);
      return [this.terms.term(isAnchored(body) ? thread : this.terms.start(ANYTHING, thread), [])];
    };
    this.begin([search(expression, MATCHED), ...this.lookbehinds.map((body) => search(body, LOOKED_BEHIND))]);
  }

  get isOvergrown(): boolean {
    return this.weight + 4 * this.terms.size > MAX_SIZE;
  }

  /**
   * Takes time linear in the text and bounded memory. It may renumber the states. Once they are many, a text that needs
   * yet another goes to `otherWay`, if there is one.
   */
  matches(text: string, otherWay?: (text: string) => boolean): boolean {
    const { alphabet, width } = this;
    const { ascii } = alphabet;
    let { table } = this;
    let state = INITIAL;
    for (let index = 0; index < text.length; index++) {
      const unit = text.charCodeAt(index);
      let charClass: number;
      if (unit < 128) charClass = ascii[unit] as number;
      else {
        const codePoint = text.codePointAt(index) as number;
        if (codePoint > 0xffff) index++;
        charClass = alphabet.classOf(codePoint);
      }
      let next = table[state * width + charClass] as number;
      if (next < INITIAL) {
        if (next === NOT_BUILT) {
          if (otherWay !== undefined && this.weight > MAX_SIZE / 4) return otherWay(text);
          next = this.next(this.isOvergrown ? this.forgetAllBut(state) : state, charClass);
          table = this.table;
        }
        if (next < INITIAL) return next === ACCEPTED;
      }
      state = next;
    }
    return this.accepts(state);
  }

  next(state: number, charClass: number): number {
    const cell = state * this.width + charClass;
    if (this.table[cell] === NOT_BUILT) {
      const from = this.states[state] as State;
      const derivative = this.derivative(state, this.alphabet.classes[charClass]?.[0] as number);
      const target = this.numberOf(from.parts.map((part) => derivative.of(part)));
      from.work += derivative.work;
      this.table[cell] = target;
    }
    return this.table[cell] as number;
  }

  accepts(state: number): boolean {
    const from = this.states[state] as State;
    from.accepts ??= this.derivative(state, END_OF_TEXT).of(from.parts[0] ?? []).length > 0;
    return from.accepts;
  }

  /** Builds all of a state's transitions, and returns the work that they took, now or earlier. */
  expand(state: number): number {
    for (let charClass = 0; charClass < this.width; charClass++) this.next(state, charClass);
    return (this.states[state] as State).work;
  }

  /** No fewer characters lead from the state to a match. */
  distance(state: number): number {
    return distanceOf(this.states[state]?.parts[0] ?? []);
  }

  private derivative(state: number, codePoint: number): Derivative {
    const { parts } = this.states[state] as State;
    const historyOf = (body: Expression): readonly Term[] => parts[this.lookbehinds.indexOf(body) + 1] ?? [];
    return new Derivative(this.terms, codePoint, state === INITIAL, historyOf);
  }

  private begin(initial: State["parts"]): void {
    for (const parts of [[[]], [[ALWAYS]], initial]) this.add(parts);
    this.table.fill(REJECTED, 0, this.width).fill(ACCEPTED, this.width, 2 * this.width);
  }

  private numberOf(parts: State["parts"]): number {
    const first = parts[0]?.[0];
    if (first === undefined) return REJECTED;
    if (first === ALWAYS) return ACCEPTED;
    const key = parts.map(keyOf).join(";");
    const state = this.numbers.get(key) ?? this.add(parts);
    this.numbers.set(key, state);
    return state;
  }

  private add(parts: State["parts"]): number {
    const count = this.states.push({ parts, accepts: undefined, work: 0 });
    this.weight += parts.reduce((sum, part) => sum + part.length, 8 + this.width / 8);
    if (count * this.width > this.table.length) {
      const table = new Int32Array(4 * count * this.width).fill(NOT_BUILT);
      table.set(this.table);
      this.table = table;
    }
    return count - 1;
  }

  private forgetAllBut(state: number): number {
    const terms = new Terms();
    const kept = (index: number): State["parts"] =>
      (this.states[index] as State).parts.map((part) => terms.union(part.map((term) => terms.adopt(term))));
    const [initial, current] = [kept(INITIAL), kept(state)];
    this.terms = terms;
    this.states = [];
    this.numbers = new Map();
    this.table.fill(NOT_BUILT);
    this.weight = 0;
    this.begin(initial);
    return state === INITIAL ? INITIAL : this.numberOf(current);
  }
}

function distanceOf(terms: readonly Term[]): number {
  let least = Infinity;
  for (const { thread, guards } of terms) {
    const most = guards.reduce((far, guard) => (guard.negated ? far : Math.max(far, distanceOf(guard.terms))), 0);
    least = Math.min(least, Math.max(thread.distance, most));
  }
  return least;
}
