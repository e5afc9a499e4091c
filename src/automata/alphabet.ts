import { remembered } from "../collections/once.js";
import { countUpTo } from "../collections/sorted.js";
import { type CharSet, CODE_POINTS, rangesOf } from "./char-set.js";

/** All code points, divided into the fewest classes such that none of the given sets splits a class. */
export class Alphabet {
  readonly classes: CharSet[];
  /** The classes of the first 128 code points. */
  readonly ascii = new Int32Array(128);
  private readonly starts: number[];
  private readonly classOfRange: number[];

  constructor(readonly sets: readonly CharSet[]) {
    const starts = [...new Set([0, CODE_POINTS, ...sets.flat()])].sort((a, b) => a - b);
    const labels = new Array<number>(starts.length - 1).fill(0);
    let labelsUsed = 1;
    for (const set of sets) {
      const renamed = new Map<number, number>();
      for (const [start, end] of rangesOf(set)) {
        for (let range = countUpTo(starts, start) - 1; (starts[range] as number) < end; range++) {
          const label = labels[range] as number;
          if (!renamed.has(label)) renamed.set(label, labelsUsed++);
          labels[range] = renamed.get(label) as number;
        }
      }
    }

    const classes: number[][] = [];
    const classOfLabel = new Map<number, number>();
    this.classOfRange = labels.map((label, range) => {
      const index = remembered(classOfLabel, label, () => classes.push([]) - 1);
      classes[index]?.push(starts[range] as number, starts[range + 1] as number);
      this.ascii.fill(index, starts[range], starts[range + 1]);
      return index;
    });
    this.starts = starts;
    this.classes = classes;
  }

  classOf(codePoint: number): number {
    return this.classOfRange[countUpTo(this.starts, codePoint) - 1] as number;
  }
}
