import type { Term, Terms } from "./terms.js";

/** Unions up to this wide are worth work that is quadratic in their parts. Wider ones rely on their index. */
export const NARROW = 200;

/**
 * Restates a negated `oneOf` with the parts of the asserted ones, wherever two parts are spelt differently but mean
 * the same. The search can then count on one part holding exactly when its twin does, and need not find that out
 * again under each combination of the others.
 */
export function align(term: Term, asserted: readonly Term[], terms: Terms, isEmpty: (all: Term[]) => boolean): Term {
  const partsOf = (union: Term): readonly Term[] => {
    const formula = terms.formula(union);
    return formula.kind === "one" && formula.parts.length <= NARROW ? formula.parts : [];
  };
  const parts = partsOf(term);
  const known = new Set(asserted.filter((each) => each > 0).flatMap(partsOf));
  const spare = [...known].filter((part) => !parts.includes(part));
  const aligned = parts.map((part) =>
    known.has(part) ? part : (spare.find((twin) => isEmpty([twin, -part]) && isEmpty([part, -twin])) ?? part),
  );
  return aligned.some((part, index) => part !== parts[index]) ? -terms.one(aligned, terms.origin(term)) : term;
}
