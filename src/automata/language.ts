import { Automaton } from "./automaton.js";
import { type Language, withCountAsLength } from "./counts.js";
import { formatNamed } from "./format-matcher.js";
import { parsed } from "./matcher.js";
import { memo } from "./memo.js";
import type { StringCondition, StringQuery } from "./query.js";

/** An automaton that has to accept or, if negated, to reject. */
export interface Constraint {
  readonly automaton: Automaton;
  readonly negated: boolean;
}

/** A range of lengths, within which a query's conditions come down to automata. */
export interface Band {
  readonly minLength: number;
  readonly maxLength: number;
  readonly constraints: readonly Constraint[];
}

type Compiled = Language & { automaton?: Automaton };

const upperLanguage = memo((source): Compiled => withCountAsLength(parsed(source).upper));
const lowerLanguage = memo((source): Compiled => withCountAsLength(parsed(source).lower));

/** For an opaque condition, the bound that lets through every string that meets it. */
function boundOf({ kind, source, negated }: StringCondition): Band & { constraints: [Constraint] } {
  const format = kind === "format" ? formatNamed(source) : undefined;
  const pattern = (negated ? format?.refinement?.certain : undefined) ?? format?.pattern ?? source;
  const { upper, lower } = parsed(pattern);
  const language = negated && upper !== lower ? lowerLanguage(pattern) : upperLanguage(pattern);
  if (language.automaton === undefined || language.automaton.isOvergrown) {
    language.automaton = new Automaton(language.expression);
  }
  return {
    minLength: language.minLength,
    maxLength: Math.min(language.maxLength, format?.maxLength ?? Infinity),
    constraints: [{ automaton: language.automaton, negated }],
  };
}

/** Divides the lengths that a query allows wherever a negated condition begins or ceases to matter, shortest first. */
export function bandsOf(query: StringQuery): Band[] {
  const bounds = query.conditions.map(boundOf);
  const required = [query, ...bounds.filter((bound) => !bound.constraints[0].negated)];
  const least = required.reduce((length, bound) => Math.max(length, bound.minLength), 0);
  const most = required.reduce((length, bound) => Math.min(length, bound.maxLength), Infinity);
  const starts = [...new Set([least, ...bounds.flatMap((bound) => [bound.minLength, bound.maxLength + 1])])]
    .filter((start) => start >= least && start <= most && start < Infinity)
    .sort((a, b) => a - b);
  return starts.map((minLength, index) => ({
    minLength,
    maxLength: Math.min(most, (starts[index + 1] ?? Infinity) - 1),
    constraints: bounds
      .filter((bound) => bound.minLength <= minLength && minLength <= bound.maxLength)
      .flatMap((bound) => bound.constraints),
  }));
}
