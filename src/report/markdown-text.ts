import { printable } from "./printable.js";

/** A code span, whose fence is longer than any run of backticks within. */
export function code(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  const padding = /^[` ]|[` ]$|^$/.test(text) ? " " : "";
  return fence + padding + printable(text) + padding + fence;
}

/** Text between spaces, where a quoted string counts as one piece. */
const WORD = /(?:"(?:[^"\\]|\\.){0,500}"|`[^`]{1,500}`|[^ ])+/gs;
/** An opening bracket, the word itself, and closing punctuation. */
const PARTS = /^(\(?)(.+?)([).,;:?]{0,3})$/s;
const PLAIN = /^(?:[\p{L}\p{N}]+(?:['-][\p{L}\p{N}]+)*|\d[\d.,]*)$/u;

/**
 * Prose in which every word that is not plainly a word or a number becomes a code span. Backslashes would stop
 * markup, but not what code hosts make of `@name`, `#12`, `:smile:` and bare addresses. Not for the start of a line.
 */
export function prose(text: string): string {
  return text.replace(WORD, (piece) => {
    const [, opening, word = "", closing] = PARTS.exec(piece) ?? [];
    return PLAIN.test(word) ? piece : opening + code(/^`([^`]+)`$/.exec(word)?.[1] ?? word) + closing;
  });
}

/** The first row is the heading. A bar ends a cell even within a code span, unless one backslash alone precedes it. */
export function table([heading = [], ...rows]: readonly (readonly string[])[]): string {
  const cell = (text: string): string => text.replace(/\\?\|/g, (bar) => (bar === "|" ? "\\|" : "\\\\u007c"));
  return [heading, heading.map(() => "---"), ...rows].map((cells) => `| ${cells.map(cell).join(" | ")} |`).join("\n");
}
