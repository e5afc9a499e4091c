import { append } from "../../../collections/groups.js";
import { valueAt } from "../../../json/pointer.js";
import type { Reader } from "../reader.js";
import { choicesIn, fieldOf, isScalar, type Leaf } from "./leaves.js";
import type { Flow, Trace } from "./trace.js";

/** The flows from one field to another in all traces, with the samples that make the plainest examples first. */
export interface Route extends Flow {
  /** The other leaves that the target was seen to depend on. */
  readonly partners: readonly Leaf[];
  /** The partners that go into the target. A flag or an enum that is kept elsewhere only picks a branch of the code. */
  readonly ingredients: Leaf[];
}

/** A value of one result that no leaf of its artifact reaches. */
export interface Addition {
  readonly trace: Trace;
  readonly leaf: Leaf;
}

const ends = ({ from, to }: Flow): string => `${fieldOf(from)} → ${fieldOf(to)}`;

/** What all traces of a step show together. One alone can hide a dependence, as a price of 0 hides the quantity. */
export class Survey {
  readonly routes: Route[] = [];
  /** What the function makes up, field by field. */
  readonly additions: [Addition, ...Addition[]][];
  readonly #routes = new Map<Flow, Route>();
  readonly #byField = { from: new Map<string, Route[]>(), to: new Map<string, Route[]>() };

  constructor(
    readonly reader: Reader,
    readonly traces: readonly Trace[],
  ) {
    const all = traces.flatMap(({ flows }) => flows);
    const feeding = new Map(groupedBy(all, ({ to }) => to).map((group) => [group[0].to, group]));
    for (const flows of groupedBy(all, ends)) {
      const others = flows.flatMap((flow) => feeding.get(flow.to)?.filter((other) => other !== flow) ?? []);
      const partners = groupedBy(others, ({ from }) => fieldOf(from)).map(([{ from }]) => from);
      const length = (input: unknown) => (input ? String(input).length : 99);
      const samples = flows.flatMap((flow) => flow.samples).sort((a, b) => length(a.input) - length(b.input));
      const route = { ...flows[0], samples, partners, ingredients: [] };
      this.routes.push(route);
      for (const end of ["from", "to"] as const) append(this.#byField[end], fieldOf(route[end]), route);
      for (const flow of flows) this.#routes.set(flow, route);
    }
    const isIngredient = (leaf: Leaf) =>
      !choicesIn(leaf.space) || typeof leaf.value === "number" || this.routesAt("from", leaf).length < 2;
    for (const { partners, ingredients } of this.routes) ingredients.push(...partners.filter(isIngredient));
    const isAdded = ({ artifact, result }: Trace, leaf: Leaf) =>
      isScalar(leaf.value) &&
      !feeding.has(leaf) &&
      valueAt(artifact, leaf.segments) !== valueAt(result, leaf.segments) &&
      !reader.labelPaths.includes(leaf.path);
    const added = traces.flatMap((trace) =>
      trace.targets.flatMap((leaf) => (isAdded(trace, leaf) ? { trace, leaf } : [])),
    );
    this.additions = groupedBy(added, ({ leaf }) => fieldOf(leaf));
  }

  routeOf(flow: Flow): Route {
    return this.#routes.get(flow) as Route;
  }

  /** The routes that start at a leaf's field, or that end there. */
  routesAt(end: "from" | "to", leaf: Leaf): readonly Route[] {
    return this.#byField[end].get(fieldOf(leaf)) ?? [];
  }

  /** Whether the target is made of the source alone. */
  isDirect(flow: Flow): boolean {
    return this.routeOf(flow).ingredients.length === 0;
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
