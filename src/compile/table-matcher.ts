// Patterns as a compiled module matches them: with no parser for patterns, and still in linear time.
import { countUpTo } from "../collections/sorted.js";
import { codePointLength } from "../json/value.js";
import type { Matcher } from "../validate/checks/strings.js";

/** An automaton with all its states built. State 0 has failed, state 1 has matched, and a text starts in state 2. */
export interface PatternTable {
  /** Where each range of code points starts, and its class. */
  readonly starts: readonly number[];
  readonly classes: readonly number[];
  /** From state 2 on: the next state for each class, and last whether a text may end there, as 0 or 1. */
  readonly rows: readonly (readonly number[])[];
  readonly minLength: number;
  readonly maxLength: number;
}

/** The engine's own search is quicker, and takes the texts up to the length at which it is sure to be. */
export function tableMatcher(table: PatternTable, native?: RegExp, nativeLimit = -1): Matcher {
  const { starts, classes, rows, minLength, maxLength } = table;
  return (text) => {
    if (native !== undefined && text.length <= nativeLimit) return native.test(text);
    const length = codePointLength(text);
    if (length < minLength || length > maxLength) return false;
    let state = 2;
    for (const character of text) {
      const charClass = classes[countUpTo(starts, character.codePointAt(0) as number) - 1] as number;
      state = rows[state - 2]?.[charClass] as number;
      if (state < 2) return state === 1;
    }
    return rows[state - 2]?.at(-1) === 1;
  };
}
