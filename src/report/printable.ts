/**
 * What a terminal or a CI log would act on, or XML cannot hold: control characters, line separators, marks that
 * reorder text, lone surrogates, two non-characters, and the start of a log command. Runners take `::name` at the
 * start of a line, and `##[name]` or `##vso[name]` anywhere in it.
 */
const ACTIVE =
  /[\p{Cc}\p{Cs}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufffe\uffff]|#(?=#(?:vso)?\[)|:(?=:)(?<=^\s*:)/giu;

const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Text on one line that can only be read, never obeyed. The escapes are JSON's, so JSON text keeps its meaning. */
export function printable(text: string): string {
  return text.replace(
    ACTIVE,
    (character) => SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** JSON text that is safe to show, and parses to the same value. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).split("\n").map(printable).join("\n");
}
