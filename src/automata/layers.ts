import type { Edge, Node, Product } from "./product.js";
import { keyOf } from "./terms.js";

/** The nodes that strings of one length lead to. */
type Layer = readonly Node[];

/** How far past the least conceivable length a search that has dropped nodes goes on. */
const PATIENCE = 64;

/** The accepted strings of one length. */
export interface Routes {
  readonly length: number;
  /** For each position, and for the end, the nodes that some of these strings pass. Takes time linear in `length`. */
  readonly trace: () => ReadonlySet<Node>[];
}

/** A breadth-first search of a product, which keeps at most `width` nodes for each length. */
export class LayerSearch {
  /** False once a node has been dropped: from then on, finding nothing proves nothing. */
  isComplete = true;

  constructor(
    readonly product: Product,
    private readonly isPlain: boolean,
    private readonly width: number,
  ) {}

  /** The edges from `node` to any of `targets`, the most readable first. */
  edgesInto(node: Node, targets: ReadonlySet<Node>): Edge[] {
    return this.product.edgesOf(node).filter((edge) => (edge.isPlain || !this.isPlain) && targets.has(edge.target));
  }

  /** The shortest accepted strings with a length within the bounds. */
  shortest(minLength: number, maxLength: number): Routes | undefined {
    const { initial } = this.product;
    if (minLength > maxLength) return undefined;

    // Each layer follows from the one before, so once one recurs, the rest of the way to `minLength` is known.
    const lead: Layer[] = [[initial]];
    const positions = new Map<string, number>();
    let cycleStart = 0;
    while (lead.length <= minLength) {
      const layer = this.advance(lead.at(-1) as Layer, maxLength - lead.length, new Set());
      if (layer.length === 0) return undefined;
      const key = keyOf(layer.toSorted((a, b) => a.id - b.id));
      cycleStart = positions.get(key) ?? 0;
      if (cycleStart > 0) break;
      positions.set(key, lead.push(layer) - 1);
    }
    const leadAt = (position: number): Layer =>
      lead[
        position < lead.length ? position : cycleStart + ((position - cycleStart) % (lead.length - cycleStart))
      ] as Layer;

    // Past `minLength`, a node met again could only give a longer string. Where lengths are too large to be exact,
    // the position in a cycle is not known, and every layer stands in for it.
    const tail = [Number.isSafeInteger(minLength) ? leadAt(minLength) : [...new Set(lead.slice(cycleStart).flat())]];
    const seen = new Set(tail[0]);
    for (let layer = tail[0] as Layer; !layer.some((node) => node.accepts); tail.push(layer)) {
      if (!this.isComplete && this.width < Infinity && tail.length > 2 * initial.distance + PATIENCE) return undefined;
      layer = this.advance(layer, maxLength - minLength - tail.length, seen);
      if (layer.length === 0) return undefined;
    }
    const length = minLength + tail.length - 1;
    return {
      length,
      trace: () => this.trace(length, (at) => (at < minLength ? leadAt(at) : (tail[at - minLength] as Layer))),
    };
  }

  private advance(layer: Layer, room: number, seen: Set<Node>): Layer {
    const next: Node[] = [];
    for (const node of layer) {
      const edges = this.product.edgesOf(node);
      this.product.spend(2 + (edges.length >> 2));
      for (const { target, isPlain } of edges) {
        if ((this.isPlain && !isPlain) || target.distance > room || seen.has(target)) continue;
        seen.add(target);
        next.push(target);
      }
    }
    if (next.length <= this.width) return next;
    this.isComplete = false;
    return next.sort((a, b) => a.effort - b.effort).slice(0, this.width);
  }

  private trace(length: number, layerAt: (position: number) => Layer): ReadonlySet<Node>[] {
    this.product.spend(length >> 1);
    // Interned, and remembered by what they follow from, so that going round a cycle again costs a look-up.
    type Passed = Set<Node> & { before?: Map<Layer, Passed> };
    const interned = new Map<string, Passed>();
    const trace = new Array<Passed>(length + 1);
    let after: Passed = new Set(layerAt(length).filter((node) => node.accepts));
    trace[length] = after;
    for (let position = length - 1; position >= 0; position--) {
      const layer = layerAt(position);
      after.before ??= new Map();
      let passed = after.before.get(layer);
      if (passed === undefined) {
        this.product.spend(4 + 2 * layer.length);
        const nodes = layer.filter((node) => this.edgesInto(node, after).length > 0);
        const key = keyOf(nodes);
        passed = interned.get(key) ?? new Set(nodes);
        interned.set(key, passed);
        after.before.set(layer, passed);
      }
      trace[position] = passed;
      after = passed;
    }
    return trace;
  }
}
