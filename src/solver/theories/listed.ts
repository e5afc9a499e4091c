import { type ExactValue, isPlain } from "../../json/value.js";
import type { Context } from "../context.js";
import { EMPTY, found, NOT_A_DOUBLE, type Outcome, unknown } from "../outcome.js";
import type { Term, Terms } from "../terms.js";

/** The shortest list of values among the atoms. Where there is one, it holds every candidate, whatever the type. */
export function shortestList(atoms: readonly Term[], terms: Terms): Iterable<ExactValue> | undefined {
  let shortest: ReadonlyMap<string, ExactValue> | undefined;
  for (const atom of atoms) {
    const values = terms.valuesOf(atom);
    if (values !== undefined && values.size < (shortest?.size ?? Infinity)) shortest = values;
  }
  return shortest?.values();
}

export function firstOf(values: Iterable<ExactValue>, roots: readonly Term[], { evaluator, terms }: Context): Outcome {
  let outcome = EMPTY;
  for (const value of values) {
    if (!roots.every((root) => evaluator.holds(root, value))) continue;
    if (isPlain(value)) return found(value);
    outcome = unknown(terms.origin(roots[0] as Term), NOT_A_DOUBLE);
  }
  return outcome;
}
