import type { Severity } from "../change.js";

/** A kind of finding, as `explain` and the rule reference describe it. */
export interface Rule {
  /** Stable: fingerprints are made from it. */
  readonly id: string;
  /** One line, with no full stop. */
  readonly summary: string;
  /** Whom the change hurts and what to do about it. One paragraph, with code in backticks. */
  readonly explanation: string;
  /** The severity of the example's finding. */
  readonly severity: Severity;
  /** Two files that give this finding. */
  readonly example: { readonly old: unknown; readonly new: unknown };
}

type Wording = Pick<Rule, "id" | "summary" | "explanation">;

/** A narrowing, which breaks backward, and the widening that undoes it, which breaks forward. */
export function mirrored(
  narrowing: Wording,
  widening: Wording,
  { wide, narrow }: { wide: unknown; narrow: unknown },
): { backward: Rule; forward: Rule } {
  return {
    backward: { ...narrowing, severity: "breaking", example: { old: wide, new: narrow } },
    forward: { ...widening, severity: "breaking", example: { old: narrow, new: wide } },
  };
}
