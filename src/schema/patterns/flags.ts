import { escaped, isClass, splitClass, syntaxProblem, tokensOf, Untranslatable } from "./tokens.js";

/** No later code point has another case. */
const LAST_CASED = 0x1e943;

let cased: string | undefined;

/**
 * Spells out the inline flags `i`, `m` and `s`, so that no engine has to know them. As in RE2 and PCRE, `(?i)` holds to
 * the end of the group that it stands in. Throws `Untranslatable`.
 */
export function applyFlags(source: string): string {
  const outer: string[] = [];
  let flags = "";
  const spelt = tokensOf(source).map((token) => {
    const [, on, off = "", end] = /^\(\?([a-zA-Z]*)-?([a-zA-Z-]*)([:)])$/.exec(token) ?? [];
    if (token[0] === "(" && end !== ")") outer.push(flags);
    else if (token === ")") flags = outer.pop() ?? flags;
    if (on !== undefined) {
      if (/[^ims]/.test(on + off)) throw new Untranslatable(token);
      flags = [...new Set(flags + on)].filter((flag) => !off.includes(flag)).join("");
      return end === ":" ? "(?:" : "";
    }
    if (token === ".") return flags.includes("s") ? String.raw`[\s\S]` : token;
    if (token === "^") return flags.includes("m") ? String.raw`(?<![^\n])` : token;
    if (token === "$") return flags.includes("m") ? String.raw`(?![^\n])` : token;
    return flags.includes("i") ? inEitherCase(token) : token;
  });
  return spelt.join("");
}

/** A character or a class, with all that equals one of its members but for case. */
function inEitherCase(token: string): string {
  if (/^\\[1-9k]/.test(token)) throw new Untranslatable(`${token} with (?i)`);
  if (!isClass(token) && !/^\\[xup]/.test(token) && ([...token].length > 1 || !hasCase(token))) return token;
  const [opening, body] = isClass(token) ? splitClass(token) : ["[", token];
  if (syntaxProblem(`[${body}]`, "u")) return token;
  cased ??= Array.from({ length: LAST_CASED + 1 }, (_, codePoint) => String.fromCodePoint(codePoint))
    .filter(hasCase)
    .join("");
  const others = cased.replace(new RegExp(`[${body}]`, "gu"), "").match(new RegExp(`[${body}]`, "giu")) ?? [];
  return `${opening}${body}${others.map((char) => (char <= "z" ? char : escaped(char))).join("")}]`;
}

function hasCase(char: string): boolean {
  return char.toLowerCase() !== char.toUpperCase();
}
