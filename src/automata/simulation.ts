import { remembered } from "../collections/once.js";
import { Alphabet } from "./alphabet.js";
import { type CharSet, hasChar } from "./char-set.js";
import { type Expression, partsOf } from "./expression.js";

/** Counts are unrolled, so `(a{1000}){1000}` would take a million states. */
const MOST_STATES = 20_000;

type Assertion = Expression & { kind: "ahead" | "behind" | "start" | "end" };

/** It reads a character, or else goes on at once: to each of `next`, if its assertion holds. */
interface State {
  /** Which classes of characters it reads. */
  readonly takes: Uint8Array | undefined;
  readonly assertion: Assertion | undefined;
  readonly next: State[];
  /** The last step at which it was reached. */
  mark: number;
}

export function canSimulate(expression: Expression): boolean {
  const sizeOf = (part: Expression): number => {
    if ("items" in part) return part.items.reduce((sum, item) => sum + sizeOf(item), 1);
    if (part.kind === "repeat") return (sizeOf(part.body) + 1) * (part.max === Infinity ? part.min + 1 : part.max);
    return "body" in part ? sizeOf(part.body) + 1 : 1;
  };
  return sizeOf(expression) <= MOST_STATES;
}

/**
 * Follows every way through an expression at once, as Thompson did. It is for patterns such as `a[ab]{20}c`, whose
 * deterministic automaton is so large that nearly each character would need a new state.
 */
export class Simulation {
  private readonly alphabet: Alphabet;
  private readonly end = stateTo([]);
  private readonly start: State;
  /** Where the body of each lookaround starts. Inner ones come first, and a lookahead's runs backwards. */
  private readonly bodies = new Map<Assertion, State>();
  private readonly takers = new Map<CharSet, Uint8Array>();
  private step = 0;

  constructor(expression: Expression) {
    this.alphabet = new Alphabet(partsOf(expression).flatMap((part) => (part.kind === "chars" ? [part.set] : [])));
    this.start = this.build(expression, this.end, false);
  }

  matches(text: string): boolean {
    const classes = new Int32Array(text.length);
    let length = 0;
    for (const char of text) classes[length++] = this.alphabet.classOf(char.codePointAt(0) as number);
    const read = classes.subarray(0, length);
    const looks = new Map<Assertion, Uint8Array>();
    for (const [look, body] of this.bodies) looks.set(look, this.run(body, read, look.kind === "ahead", looks));
    return this.run(this.start, read, false, looks).includes(1);
  }

  /** Marks each place in the text at which some match ends, wherever it began. */
  private run(start: State, classes: Int32Array, backwards: boolean, looks: Map<Assertion, Uint8Array>): Uint8Array {
    const { length } = classes;
    const ends = new Uint8Array(length + 1);
    const holds = (assertion: Assertion, place: number): boolean =>
      "negated" in assertion
        ? (looks.get(assertion)?.[place] === 1) !== assertion.negated
        : place === (assertion.kind === "start" ? 0 : length);
    let [reached, following]: [State[], State[]] = [[], []];
    for (let done = 0, count = 0; done <= length; done++) {
      const place = backwards ? length - done : done;
      const charClass = done === length ? -1 : (classes[backwards ? place - 1 : place] as number);
      const step = ++this.step;
      let taken = 0;
      reached[count++] = start;
      while (count > 0) {
        const state = reached[--count] as State;
        if (state.mark === step) continue;
        state.mark = step;
        const { takes, assertion, next } = state;
        if (takes !== undefined) {
          if (charClass >= 0 && takes[charClass] === 1) following[taken++] = next[0] as State;
        } else if (assertion === undefined || holds(assertion, place)) {
          for (const each of next) reached[count++] = each;
        }
      }
      if (this.end.mark === step) ends[place] = 1;
      [reached, following, count] = [following, reached, taken];
    }
    return ends;
  }

  /** The state from which `expression` leads to `next`. */
  private build(expression: Expression, next: State, backwards: boolean): State {
    switch (expression.kind) {
      case "chars":
        return stateTo([next], this.takerOf(expression.set));
      case "sequence": {
        const items = backwards ? expression.items : expression.items.toReversed();
        return items.reduce((after, item) => this.build(item, after, backwards), next);
      }
      case "choice":
        return stateTo(expression.items.map((item) => this.build(item, next, backwards)));
      case "repeat": {
        const { body, min, max } = expression;
        let state = max === Infinity ? stateTo([next]) : next;
        if (max === Infinity) state.next.push(this.build(body, state, backwards));
        else for (let round = min; round < max; round++) state = stateTo([next, this.build(body, state, backwards)]);
        for (let round = 0; round < min; round++) state = this.build(body, state, backwards);
        return state;
      }
      default:
        if ("body" in expression && !this.bodies.has(expression)) {
          this.bodies.set(expression, this.build(expression.body, this.end, expression.kind === "ahead"));
        }
        return stateTo([next], undefined, expression);
    }
  }

  private takerOf(set: CharSet): Uint8Array {
    const { classes } = this.alphabet;
    return remembered(this.takers, set, () =>
      Uint8Array.from(classes, ([first]) => Number(hasChar(set, first as number))),
    );
  }
}

function stateTo(next: State[], takes?: Uint8Array, assertion?: Assertion): State {
  return { takes, assertion, next, mark: 0 };
}
