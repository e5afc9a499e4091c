import { oncePer, remembered } from "../collections/once.js";
import { findString } from "./find.js";
import { formatNamed } from "./format-matcher.js";
import { bandsOf } from "./language.js";
import { LayerSearch } from "./layers.js";
import type { Palette } from "./palette.js";
import { type Edge, type Node, Product, paletteOf } from "./product.js";
import { fits, type Spend, type StringCondition, type StringQuery } from "./query.js";

/** Gives a whole number from 0 up to, but not including, `bound`. */
export type Choose = (bound: number) => number;
type Draw = (choose: Choose) => string;

const WIDTH = 128;
const ATTEMPTS = 8;
/** How far above the shortest most lengths stay, and how far any do. */
const USUAL_SPREAD = 24;
const WIDEST_SPREAD = 2048;
/** A large palette is mostly unassigned code points, so most draws keep to its front. */
const REACHES = [4, 26, 26, 62, 256, 0x3000, Infinity];

const unmetered: Spend = () => {};

/**
 * Draws strings that answer the query, with lengths at both bounds and characters of many kinds. Lower choices give
 * shorter, plainer strings, and all zeros give `findString`'s. Undefined where `findString`, which alone is charged
 * to `spend`, finds none.
 */
export function stringSampler(query: StringQuery, spend: Spend): Draw | undefined {
  const simplest = findString(query, spend);
  if (simplest.status !== "found") return undefined;
  const longest = simplest.value.length + WIDEST_SPREAD;
  const usual = drawsFor({ ...query, conditions: query.conditions.map(usualPartOf) }, longest);
  const draws = usual.length > 0 ? usual : drawsFor(query, longest);
  return (choose) => {
    for (let attempt = 0; attempt < ATTEMPTS && draws.length > 0 && choose(32) > 0; attempt++) {
      const text = draws[choose(draws.length)]?.(choose) as string;
      if (text.isWellFormed() && fits(query, text, unmetered)) return text;
    }
    return simplest.value;
  };
}

function usualPartOf(condition: StringCondition): StringCondition {
  const source = condition.kind === "format" && !condition.negated ? formatNamed(condition.source).usual : undefined;
  return source === undefined ? condition : { kind: "pattern", source, negated: false };
}

/** For each band, plain strings, and half as often any strings. */
function drawsFor(query: StringQuery, longest: number): Draw[] {
  return bandsOf(query).flatMap(({ constraints, minLength, maxLength }) => {
    if (minLength > longest) return [];
    const product = new Product(constraints, unmetered);
    const [plain, any] = [true, false].map((isPlain) =>
      drawFrom(new LayerSearch(product, isPlain, WIDTH), minLength, maxLength),
    );
    return [plain, plain, any].filter((draw) => draw !== undefined);
  });
}

function drawFrom(search: LayerSearch, minLength: number, maxLength: number): Draw | undefined {
  const shortest = search.shortest(minLength, maxLength);
  if (shortest === undefined) return undefined;
  const room = maxLength - shortest.length;
  const traces = new Map<number, ((node: Node) => Edge[])[]>();
  const stepInto = oncePer((targets: ReadonlySet<Node>) => {
    const byNode: Edge[][] = [];
    return (node: Node): Edge[] => (byNode[node.id] ??= search.edgesInto(node, targets));
  });

  return (choose) => {
    const isLongest = room <= WIDEST_SPREAD && choose(16) === 15;
    const extra = isLongest ? room : choose(Math.min(room, choose(2) === 0 ? 3 : USUAL_SPREAD) + 1);
    const trace = remembered(traces, extra, () =>
      (search.shortest(shortest.length + extra, maxLength) ?? shortest).trace().slice(1).map(stepInto),
    );

    let text = "";
    let node = search.product.initial;
    for (const edgesFrom of trace) {
      const edges = edgesFrom(node);
      const edge = edges[edges.length === 1 ? 0 : choose(edges.length)] as Edge;
      text += charFrom(paletteOf(edge), choose);
      node = edge.target;
    }
    return text;
  };
}

function charFrom(palette: Palette, choose: Choose): string {
  const reach = palette.size > 26 ? (REACHES[choose(REACHES.length)] as number) : Infinity;
  return palette.at(choose(Math.min(palette.size, reach)));
}
