import type { StringCondition, StringQuery } from "../../src/automata/index.js";

export function pattern(source: string, negated = false): StringCondition {
  return { kind: "pattern", source, negated };
}

export function format(source: string, negated = false): StringCondition {
  return { kind: "format", source, negated };
}

export function exactly(text: string): StringCondition {
  return pattern(`^${Array.from(text, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`).join("")}$`);
}

export function queryOf(conditions: StringCondition[], rest: Partial<StringQuery> = {}): StringQuery {
  return { conditions, minLength: 0, maxLength: Infinity, excluded: new Set(), ...rest };
}

/** The engine's answer, from the places where ECMA-262 starts a match: V8 also tries within a surrogate pair. */
export function specified(source: string): (text: string) => boolean {
  const regex = new RegExp(`^[^]*?(?:${source})`, "u");
  return (text) => regex.test(text);
}
