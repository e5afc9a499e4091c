import { append } from "../../../view/groups.js";
import type { Reader } from "../reader.js";
import { choicesIn, fieldOf, type Leaf } from "./leaves.js";
import type { Flow, Trace } from "./trace.js";

const routeOf = ({ from, to }: Flow): string => `${fieldOf(from)} → ${fieldOf(to)}`;

/** What all traces of a step show together. One alone can hide a dependence, as a price of 0 hides the quantity. */
export class Survey {
  /** The flows from one field to another, over all traces. */
  readonly routes = new Map<string, Flow[]>();
  /** For each route, the other leaves that its target was seen to depend on. */
  readonly #partners = new Map<string, Map<string, Leaf>>();
  readonly #targets = new Map<string, Set<string>>();

  constructor(
    readonly reader: Reader,
    readonly traces: readonly Trace[],
  ) {
    for (const { flows } of traces) {
      for (const group of groupedBy(flows, ({ to }) => to)) {
        for (const flow of group) {
          const [route, source] = [routeOf(flow), fieldOf(flow.from)];
          append(this.routes, route, flow);
          this.#targets.set(source, (this.#targets.get(source) ?? new Set()).add(fieldOf(flow.to)));
          const partners = this.#partners.get(route) ?? new Map();
          for (const other of group) if (other !== flow) partners.set(fieldOf(other.from), other.from);
          this.#partners.set(route, partners);
        }
      }
    }
  }

  partnersOf(flow: Flow): Leaf[] {
    return [...(this.#partners.get(routeOf(flow))?.values() ?? [])];
  }

  /** The fields of the result that a field of the artifact was seen to reach. */
  targetsOf(leaf: Leaf): ReadonlySet<string> {
    return this.#targets.get(fieldOf(leaf)) ?? new Set();
  }

  /** The partners that go into the target. A flag or an enum that is kept elsewhere only picks a branch of the code. */
  ingredientsOf(flow: Flow): Leaf[] {
    return this.partnersOf(flow).filter(
      (leaf) => !choicesIn(leaf.space) || typeof leaf.value === "number" || this.targetsOf(leaf).size < 2,
    );
  }

  /** Whether the target is made of the source alone. */
  isDirect(flow: Flow): boolean {
    return this.ingredientsOf(flow).length === 0;
  }
}

export function groupedBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return [...groups.values()] as [T, ...T[]][];
}

export function* pairsOf<T>(items: readonly T[]): Iterable<[T, T]> {
  for (const [index, first] of items.entries()) for (const second of items.slice(index + 1)) yield [first, second];
}
