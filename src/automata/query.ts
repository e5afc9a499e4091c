import { formatNamed, matchesFormat } from "./format-matcher.js";
import { backtrackingSteps, PatternLimitError } from "./limit.js";
import { hasLength, matchesPattern, parsed } from "./matcher.js";

export interface StringCondition {
  readonly kind: "pattern" | "format";
  /** The pattern, or the format's name. */
  readonly source: string;
  readonly negated: boolean;
}

/** The strings that meet every condition, have a length in code points within the bounds, and are not excluded. */
export interface StringQuery {
  readonly conditions: readonly StringCondition[];
  readonly minLength: number;
  /** May be `Infinity`. */
  readonly maxLength: number;
  readonly excluded: ReadonlySet<string>;
}

export type StringResult =
  | { status: "found"; value: string }
  | { status: "empty" }
  | { status: "unknown"; condition?: StringCondition; reason: string };

/** Charges steps of about 0.2 µs, and throws when the budget ends. */
export type Spend = (steps: number) => void;

/** Whether automata only bound the condition, so that a string has to be tested against it. */
export function isOpaque({ kind, source }: StringCondition): boolean {
  return kind === "format"
    ? formatNamed(source).refinement !== undefined
    : parsed(source).upper !== parsed(source).lower;
}

/** Whether one condition rules out another by name alone, which holds for opaque ones too. */
export function isContradictory(conditions: readonly StringCondition[]): boolean {
  const required = new Set<string>();
  for (const { kind, source, negated } of conditions) {
    if (negated) continue;
    required.add(kind + source);
    const wider = kind === "format" ? formatNamed(source).refinement?.within : undefined;
    if (wider !== undefined) required.add(kind + wider);
  }
  return conditions.some(({ kind, source, negated }) => negated && required.has(kind + source));
}

/** Whether `text` answers the query; undefined where a back-reference leaves that open. */
export function fits(query: StringQuery, text: string, spend: Spend): boolean | undefined {
  spend(1 + (text.length >> 4) * (1 + query.conditions.length));
  if (query.excluded.has(text) || !hasLength(text, query.minLength, query.maxLength)) return false;
  try {
    return query.conditions.every((condition) => {
      spend(isOpaque(condition) ? 50 + 4 * text.length : 1);
      return (
        (condition.kind === "format" ? matchesFormat : matchesPattern)(condition.source, text) !== condition.negated
      );
    });
  } catch (error) {
    if (!(error instanceof PatternLimitError)) throw error;
    if (parsed(error.pattern).syntax) spend(backtrackingSteps(text));
    return undefined;
  }
}
