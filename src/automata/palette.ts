import { type CharSet, CODE_POINTS, charRange, rangesOf } from "./char-set.js";

/** Visible ASCII. */
export const PLAIN: CharSet = charRange(0x21, 0x7e);

/** Every code point once, the most readable first. */
const PREFERENCE = [
  ...["az", "09", "AZ", "--", "__", "./", ":@", "#,", '!"', "[^", "``", "{~", "  ", "éÿ", "àè", "¡ß"].map(
    (ends): [number, number] => [ends.charCodeAt(0), ends.charCodeAt(1) + 1],
  ),
  ...rangesOf([0x1f600, 0x1f650, 0x0a, 0x0b, 0x09, 0x0a, 0x100, 0xd800, 0xe000, 0x1f600, 0x1f650, CODE_POINTS]),
  ...rangesOf([0xa0, 0xa1, 0x0b, 0x20, 0x7f, 0xa0, 0, 0x09, 0xd800, 0xe000]),
];

/** A number that is lower for a set whose most readable character is more readable. */
export function rankOf(set: CharSet): number {
  const ranges = rangesOf(set);
  for (const [tier, [from, to]] of PREFERENCE.entries()) {
    const first = ranges.find(([start, end]) => start < to && from < end);
    if (first !== undefined) return tier * CODE_POINTS + Math.max(first[0], from);
  }
  return Infinity;
}

/** The characters of a set, numbered from the most readable. */
export class Palette {
  readonly size: number = 0;
  private readonly ranges: [number, number][] = [];

  constructor(set: CharSet) {
    const ranges = rangesOf(set);
    for (const [from, to] of PREFERENCE) {
      for (const [start, end] of ranges) {
        const size = Math.min(end, to) - Math.max(start, from);
        if (size <= 0) continue;
        this.ranges.push([Math.max(start, from), size]);
        this.size += size;
      }
    }
  }

  at(index: number): string {
    let rest = index;
    for (const [start, size] of this.ranges) {
      if (rest < size) return String.fromCodePoint(start + rest);
      rest -= size;
    }
    throw new RangeError(`No character ${index} among ${this.size}`);
  }
}
