import type { LayerSearch, Routes } from "./layers.js";
import type { Palette } from "./palette.js";
import { type Edge, type Node, paletteOf } from "./product.js";

/** The strings of one path through an automaton: a choice of characters for each position. */
export class Stencil {
  /** How many strings there are; inexact where that is huge. */
  readonly size: number;

  constructor(private readonly palettes: readonly Palette[]) {
    this.size = palettes.reduce((size, palette) => size * palette.size, 1);
  }

  /** Strings are numbered like an odometer's readings, from the most readable. */
  at(index: number): string {
    let text = "";
    let rest = index;
    for (let end = this.palettes.length; end > 0; ) {
      const palette = this.palettes[end - 1] as Palette;
      let start = end - 1;
      while (rest === 0 && start > 0 && this.palettes[start - 1] === palette) start--;
      text = palette.at(rest % palette.size).repeat(end - start) + text;
      rest = Math.floor(rest / palette.size);
      end = start;
    }
    return text;
  }
}

/** Every path of `routes`, the most readable first. */
export function* stencilsOf(search: LayerSearch, routes: Routes): Generator<Stencil> {
  const trace = routes.trace();
  const options: Edge[][] = [];
  const chosen: number[] = [];
  const palettes: Palette[] = [];
  let node: Node = search.product.initial;
  let position = 0;

  const choose = (index: number): void => {
    const edge = options[position]?.[index] as Edge;
    chosen[position] = index;
    palettes[position++] = paletteOf(edge);
    node = edge.target;
  };

  for (;;) {
    search.product.spend(10 + routes.length);
    for (let previous: Node | undefined; position < routes.length; choose(0)) {
      const isLooping = node === previous && trace[position] === trace[position + 1];
      options[position] = isLooping
        ? (options[position - 1] as Edge[])
        : search.edgesInto(node, trace[position + 1] as ReadonlySet<Node>);
      previous = node;
    }
    yield new Stencil(palettes.slice());
    do position--;
    while (position >= 0 && (chosen[position] as number) + 1 === options[position]?.length);
    if (position < 0) return;
    choose((chosen[position] as number) + 1);
  }
}
