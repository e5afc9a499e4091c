import { remembered } from "../collections/once.js";
import { countUpTo } from "../collections/sorted.js";

/** A set of code points, as ascending bounds: each even one opens a range, and the next closes it, exclusively. */
export type CharSet = readonly number[];

export const CODE_POINTS = 0x110000;
export const ANY_CHAR: CharSet = [0, CODE_POINTS];

export function charRange(first: number, last: number = first): CharSet {
  return [first, last + 1];
}

export function rangesOf(set: CharSet): [start: number, end: number][] {
  const ranges: [number, number][] = [];
  for (let index = 0; index < set.length; index += 2) ranges.push([set[index] as number, set[index + 1] as number]);
  return ranges;
}

export function union(sets: readonly CharSet[]): CharSet {
  const bounds: number[] = [];
  for (const [start, end] of sets.flatMap(rangesOf).sort((a, b) => a[0] - b[0])) {
    const last = bounds.at(-1) ?? -1;
    if (start > last) bounds.push(start, end);
    else if (end > last) bounds[bounds.length - 1] = end;
  }
  return bounds;
}

export function complement(set: CharSet): CharSet {
  const opened = set[0] === 0 ? set.slice(1) : [0, ...set];
  return opened.at(-1) === CODE_POINTS ? opened.slice(0, -1) : [...opened, CODE_POINTS];
}

export function hasChar(set: CharSet, codePoint: number): boolean {
  return countUpTo(set, codePoint) % 2 === 1;
}

const properties = new Map<string, CharSet>();

/** The set of a `\p{…}` escape, read off the engine so that both follow one version of Unicode. */
export function unicodeProperty(name: string): CharSet {
  return remembered(properties, name, () => {
    const run = new RegExp(`(\\p{${name}}+)|\\P{${name}}+`, "gu");
    const runs: CharSet[] = [];
    // Blocks of this size keep high surrogates apart from low ones.
    const block = new Array<number>(0x400);
    for (let start = 0; start < CODE_POINTS; start += block.length) {
      for (let index = 0; index < block.length; index++) block[index] = start + index;
      const width = start > 0xffff ? 2 : 1;
      for (const { index, 1: chars } of String.fromCodePoint(...block).matchAll(run)) {
        if (chars !== undefined) runs.push([start + index / width, start + (index + chars.length) / width]);
      }
    }
    return union(runs);
  });
}
