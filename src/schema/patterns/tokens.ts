// Splits a pattern of JavaScript or of a related dialect, valid or not, into the pieces that are respelt one by one.

/** An escape that the `u` flag allows both inside and outside a class. */
export const STRICT_ESCAPE: string = String.raw`\\(?:[dDsSwWbfnrtv^$\\.*+?()[\]{}|/]|0(?!\d)|c[A-Za-z]|x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|u\{[\dA-Fa-f]+\}|[pP]\{[\w=]+\})`;
const FOREIGN_ESCAPE = String.raw`\\(?:Q[^]*?(?:\\E|$)|x\{[\dA-Fa-f]+\}|[pP][A-Z])`;
const LAX_ESCAPE = String.raw`\\(?:[0-3][0-7]{0,2}|[4-7][0-7]?|[^])`;
const ESCAPE = `${STRICT_ESCAPE}|${FOREIGN_ESCAPE}|${LAX_ESCAPE}`;
const POSIX_CLASS = String.raw`\[:\^?[a-z]+:\]`;
const CLASS = String.raw`\[(?:${POSIX_CLASS}|\\[^]|[^\\\]])*\]`;
const QUANTIFIER = String.raw`\{(?:\d+(?:,\d*)?|,\d+)\}`;
const GROUP = String.raw`\((?:\?(?:<?[=!]|P?<\w+>|<[^>]*>|P=\w+\)|#[^)]*\)|[a-zA-Z-]*[:)])?)?`;

export function tokensOf(source: string): string[] {
  const token = String.raw`${CLASS}|${QUANTIFIER}|${GROUP}|\\k<[^>]*>|\\[1-9]\d*|${ESCAPE}|[^]`;
  return source.match(new RegExp(token, "gu")) ?? [];
}

/** The characters, escapes and POSIX classes within a class. */
export function membersOf(text: string): string[] {
  return text.match(new RegExp(`${POSIX_CLASS}|${ESCAPE}|[^]`, "gu")) ?? [];
}

export function isClass(token: string): boolean {
  return token[0] === "[" && token.length > 1;
}

/** A class's `[` or `[^`, and what stands between that and its `]`. */
export function splitClass(token: string): [opening: string, body: string] {
  const opening = token[1] === "^" ? "[^" : "[";
  return [opening, token.slice(opening.length, -1)];
}

export function escaped(char: string): string {
  return `\\u{${(char.codePointAt(0) as number).toString(16)}}`;
}

/** Why the engine refuses a pattern, if it does. */
export function syntaxProblem(source: string, flags: string): string | undefined {
  try {
    new RegExp(source, flags);
    return undefined;
  } catch (error) {
    const { message } = error as SyntaxError;
    return message.slice(message.lastIndexOf(": ") + 2);
  }
}

/** A part of a pattern that another dialect gives a meaning, and that has no equal in JavaScript. */
export class Untranslatable extends Error {}
