import { findString } from "./find.js";
import { bandsOf } from "./language.js";
import { LayerSearch } from "./layers.js";
import { type Edge, type Node, Product, paletteOf } from "./product.js";
import { fits, type Spend, type StringQuery } from "./query.js";

/** Gives a whole number from 0 up to, but not including, `bound`. */
export type Choose = (bound: number) => number;

const WIDTH = 128;
const ATTEMPTS = 8;
/** How far above the shortest most lengths stay, and how far any do. */
const USUAL_SPREAD = 24;
const WIDEST_SPREAD = 2048;

const unmetered: Spend = () => {};

/**
 * Draws strings that answer the query, with lengths at both bounds and characters of every kind that it allows. Lower
 * choices give shorter, plainer strings, and all zeros give `findString`'s. Undefined where `findString`, which alone
 * is charged to `spend`, finds none.
 */
export function stringSampler(query: StringQuery, spend: Spend): ((choose: Choose) => string) | undefined {
  const simplest = findString(query, spend);
  if (simplest.status !== "found") return undefined;
  const bands = bandsOf(query).filter((band) => band.minLength <= simplest.value.length + WIDEST_SPREAD);
  const drawers = bands.flatMap(({ constraints, minLength, maxLength }) => {
    const product = new Product(constraints, unmetered);
    return [true, false].flatMap(
      (isPlain) => drawerOf(new LayerSearch(product, isPlain, WIDTH), minLength, maxLength) ?? [],
    );
  });
  return (choose) => {
    for (let attempt = 0; attempt < ATTEMPTS && drawers.length > 0 && choose(32) > 0; attempt++) {
      const text = drawers[choose(drawers.length)]?.(choose) as string;
      if (fits(query, text, unmetered)) return text;
    }
    return simplest.value;
  };
}

function drawerOf(search: LayerSearch, minLength: number, maxLength: number): ((choose: Choose) => string) | undefined {
  const shortest = search.shortest(minLength, maxLength);
  if (shortest === undefined) return undefined;
  const room = maxLength - shortest.length;
  const traces = new Map<number, ReadonlySet<Node>[]>();

  return (choose) => {
    const isLongest = room <= WIDEST_SPREAD && choose(16) === 15;
    const extra = isLongest ? room : choose(Math.min(room, choose(2) === 0 ? 3 : USUAL_SPREAD) + 1);
    const trace = traces.get(extra) ?? (search.shortest(shortest.length + extra, maxLength) ?? shortest).trace();
    traces.set(extra, trace);

    let text = "";
    let node = search.product.initial;
    for (let position = 1; position < trace.length; position++) {
      const edges = search.edgesInto(node, trace[position] as ReadonlySet<Node>);
      const edge = edges[edges.length === 1 ? 0 : choose(edges.length)] as Edge;
      const palette = paletteOf(edge);
      text += palette.at(choose(palette.size > 128 ? reach(palette.size, choose) : palette.size));
      node = edge.target;
    }
    return text;
  };
}

/** A large palette is mostly unassigned code points, so most draws keep to its front. */
function reach(size: number, choose: Choose): number {
  return Math.min(size, [2, 128, 0x3000, size][choose(4)] as number);
}
