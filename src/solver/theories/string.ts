import { findString, type StringCondition } from "../../automata/index.js";
import type { Theory } from "../context.js";
import { EMPTY, type Origin, unknown } from "../outcome.js";
import { sizeRange } from "./size.js";

/** What one step of an automaton costs, in time and memory, beside one step of the search. */
const AUTOMATON_STEP = 2;

/** Strings are a question about regular languages, which `automata/` answers. */
export const solveString: Theory = (atoms, { terms, meter }) => {
  const size = sizeRange(atoms, terms);
  if (size.min > size.max) return EMPTY;
  const origins = new Map<StringCondition | undefined, Origin | undefined>();
  const conditions: StringCondition[] = [];
  const excluded = new Set<string>();
  for (const term of atoms) {
    const atom = terms.formula(term);
    if (atom.kind === "values") {
      meter.spend(atom.values.size >> 1);
      for (const text of atom.values.keys()) excluded.add(text);
    } else if (atom.kind === "pattern" || atom.kind === "format") {
      const condition = { kind: atom.kind, source: atom.source, negated: term < 0 };
      conditions.push(condition);
      origins.set(condition, terms.origin(term));
    }
  }
  const { focus } = meter;
  const suspect = origins.get(conditions.at(-1)) ?? size.origin;
  meter.focus = suspect ?? focus;
  const spend = (steps: number): void => meter.spend(steps * AUTOMATON_STEP);
  const result = findString({ conditions, minLength: size.min, maxLength: size.max, excluded }, spend);
  meter.focus = focus;
  return result.status === "unknown" ? unknown(origins.get(result.condition) ?? suspect, result.reason) : result;
};
