import type { Origin } from "../outcome.js";
import type { Term, Terms } from "../terms.js";

export interface SizeRange {
  readonly min: number;
  readonly max: number;
  /** The keyword behind `min`. */
  readonly origin: Origin | undefined;
}

/** The lengths or counts that the `size` atoms allow. */
export function sizeRange(atoms: readonly Term[], terms: Terms): SizeRange {
  let min = 0;
  let max = Infinity;
  let origin: Origin | undefined;
  for (const term of atoms) {
    const atom = terms.formula(term);
    if (atom.kind !== "size") continue;
    if (term < 0) max = Math.min(max, Math.min(atom.min - 1, atom.min * (1 - Number.EPSILON / 2)));
    else if (atom.min > min) [min, origin] = [atom.min, terms.origin(term)];
  }
  return { min, max, origin };
}
