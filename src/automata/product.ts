import { remembered } from "../collections/once.js";
import { Alphabet } from "./alphabet.js";
import { ACCEPTED, Automaton, INITIAL, REJECTED } from "./automaton.js";
import { type CharSet, charRange, hasChar, union } from "./char-set.js";
import { chars, sequence } from "./expression.js";
import type { Constraint } from "./language.js";
import { Palette, PLAIN, rankOf } from "./palette.js";
import type { Spend } from "./query.js";

/** One state of each automaton. */
export interface Node {
  readonly id: number;
  readonly states: readonly number[];
  readonly accepts: boolean;
  /** No fewer characters lead to acceptance. */
  readonly distance: number;
  /** Guides a narrow search: unlike `distance`, it falls with progress on any one automaton. */
  readonly effort: number;
  edges: readonly Edge[] | undefined;
}

/** Characters that lead to one node, and are all plain or all not. */
export interface Edge {
  readonly target: Node;
  readonly isPlain: boolean;
  readonly sets: CharSet[];
  palette: Palette | undefined;
}

export function paletteOf(edge: Edge): Palette {
  edge.palette ??= new Palette(union(edge.sets));
  return edge.palette;
}

/** No string has these two as code points in a row: they would be read as one. */
const SURROGATE_PAIR = sequence([chars(charRange(0xd800, 0xdbff)), chars(charRange(0xdc00, 0xdfff))]);

/** Several automata run side by side. What it charges does not depend on how much of them was built before. */
export class Product {
  readonly initial: Node;
  private readonly constraints: readonly Constraint[];
  /** The classes of the joint alphabet, the most readable first, each with its class in every automaton. */
  private readonly letters: { set: CharSet; isPlain: boolean; classes: number[] }[];
  private readonly nodes = new Map<string, Node>();
  private readonly charged: Set<number>[];

  constructor(
    constraints: readonly Constraint[],
    readonly spend: Spend,
  ) {
    const setsOf = ({ automaton }: Constraint): readonly CharSet[] => automaton.alphabet.sets;
    // Where no automaton tells surrogates from their neighbours, a neighbour serves in any string that would need them.
    const hasSurrogates = constraints.flatMap(setsOf).some((set) => set.some((at) => at >= 0xd800 && at <= 0xe000));
    this.constraints = hasSurrogates
      ? [...constraints, { automaton: new Automaton(SURROGATE_PAIR), negated: true }]
      : constraints;
    const sets = [PLAIN, ...this.constraints.flatMap(setsOf)];
    spend(sets.reduce((steps, set) => steps + 4 * set.length, 30));
    this.letters = new Alphabet(sets).classes
      .map((set) => ({ set, rank: rankOf(set) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ set }) => ({
        set,
        isPlain: hasChar(PLAIN, set[0] as number),
        classes: this.constraints.map(({ automaton }) => automaton.alphabet.classOf(set[0] as number)),
      }));
    this.charged = this.constraints.map(() => new Set());
    this.initial = this.nodeOf(this.constraints.map(() => INITIAL));
  }

  /** The edges to nodes that may still accept, the most readable first. */
  edgesOf(node: Node): readonly Edge[] {
    if (node.edges !== undefined) return node.edges;
    const { constraints } = this;
    this.spend(this.letters.length * (1 + (constraints.length >> 1)));
    constraints.forEach(({ automaton }, index) => {
      const state = node.states[index] as number;
      if (!this.charged[index]?.has(state)) this.spend(automaton.expand(state));
      this.charged[index]?.add(state);
    });

    const edges = new Map<number, Edge>();
    for (const { set, isPlain, classes } of this.letters) {
      const states: number[] = [];
      const isAlive = constraints.every(({ automaton, negated }, index) => {
        states[index] = automaton.next(node.states[index] as number, classes[index] as number);
        return states[index] !== (negated ? ACCEPTED : REJECTED);
      });
      if (!isAlive) continue;
      const target = this.nodeOf(states);
      const key = 2 * target.id + Number(isPlain);
      const edge = edges.get(key);
      if (edge === undefined) edges.set(key, { target, isPlain, sets: [set], palette: undefined });
      else edge.sets.push(set);
    }
    node.edges = [...edges.values()];
    return node.edges;
  }

  private nodeOf(states: number[]): Node {
    const key = states.join();
    return remembered(this.nodes, key, () => {
      this.spend(10 + 2 * states.length);
      let [accepts, distance, effort] = [true, 0, 0];
      this.constraints.forEach(({ automaton, negated }, index) => {
        const state = states[index] as number;
        accepts &&= automaton.accepts(state) !== negated;
        const own = negated ? 0 : automaton.distance(state);
        distance = Math.max(distance, own);
        effort += negated ? Number(state !== REJECTED) / 2 : own;
      });
      return { id: this.nodes.size, states, accepts, distance, effort, edges: undefined };
    });
  }
}
