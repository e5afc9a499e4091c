import type { ParseLimits } from "./failure.js";

/** A value, with the text that it came from, if any. */
export interface Decoded {
  readonly ok: true;
  readonly text: string | undefined;
  readonly value: unknown;
  /** How deep the value nests, if its parser saw that nothing was lost. Otherwise it has not been checked yet. */
  readonly checkedDepth: number | undefined;
  /** False if its parser saw that JavaScript spells each number as the text does, unlike `70.0` or `1E5`. */
  readonly mayHaveOddNumber: boolean;
}

/** Reads a text, and sees any loss as it goes. It gives nothing for a text that it leaves to `JSON.parse`. */
export interface CheckingParser {
  attempt(text: string, maxDepth: number): Decoded | undefined;
}

export function unchecked(value: unknown, text?: string): Decoded {
  return { ok: true, text, value, checkedDepth: undefined, mayHaveOddNumber: true };
}

/** Whether the value is known to be JSON within the limits, and to be all that its text said. */
export function isChecked({ checkedDepth }: Decoded, { maxDepth }: ParseLimits): boolean {
  return checkedDepth !== undefined && checkedDepth <= maxDepth;
}
