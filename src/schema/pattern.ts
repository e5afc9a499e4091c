const MAX_NESTING = 200;

/** An escape that the `u` flag allows both inside and outside a class. */
const STRICT_ESCAPE = String.raw`\\(?:[dDsSwWbfnrtv^$\\.*+?()[\]{}|/]|0(?!\d)|c[A-Za-z]|x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|u\{[\dA-Fa-f]+\}|[pP]\{[\w=]+\})`;
const LAX_ESCAPE = String.raw`\\(?:[0-3][0-7]{0,2}|[4-7][0-7]?|[^])`;
const CLASS = String.raw`\[(?:\\[^]|[^\\\]])*\]`;
const QUANTIFIER = String.raw`\{\d+(?:,\d*)?\}`;
const GROUP = String.raw`\((?:\?(?:<?[=!]|<[^>]*>|[a-z-]*:)?)?`;
const TOKEN = new RegExp(
  String.raw`${CLASS}|${QUANTIFIER}|${GROUP}|\\k<[^>]*>|\\[1-9]\d*|${STRICT_ESCAPE}|${LAX_ESCAPE}|[^]`,
  "gu",
);
const MEMBER = new RegExp(`${STRICT_ESCAPE}|${LAX_ESCAPE}|[^]`, "gu");
const IS_STRICT_ESCAPE = new RegExp(`^${STRICT_ESCAPE}$`, "u");

/** Why `source` is no regular expression, if it is none. */
export function patternProblem(source: string): string | undefined {
  const problem = syntaxProblem(source, "u") && (syntaxProblem(source, "") ?? syntaxProblem(respell(source), "u"));
  if (problem !== undefined || !source.includes("(")) return problem;
  let depth = 0;
  for (const token of tokensOf(source)) {
    // Only newer engines read these, and a verdict must not depend on the engine.
    if (/^\(\?[a-z-]+:$/.test(token)) return "Inline flags are not supported";
    if (token === ")") depth--;
    else if (token[0] === "(" && ++depth > MAX_NESTING) return `Groups nest more than ${MAX_NESTING} deep`;
  }
  return undefined;
}

/**
 * A pattern as the `u` flag needs it spelt. What is valid only without the flag (`\_`, `[\w-.]`, a bare `{`) keeps the
 * meaning that it has there, and the rest of the pattern is still read by code point.
 */
export function unicodeSource(source: string): string {
  return syntaxProblem(source, "u") === undefined ? source : respell(source);
}

function syntaxProblem(source: string, flags: string): string | undefined {
  try {
    new RegExp(source, flags);
    return undefined;
  } catch (error) {
    const { message } = error as SyntaxError;
    return message.slice(message.lastIndexOf(": ") + 2);
  }
}

function tokensOf(source: string): string[] {
  return source.match(TOKEN) ?? [];
}

function respell(source: string): string {
  const tokens = tokensOf(source);
  const captures = tokens.filter((token) => token === "(" || /^\(\?<[^=!]/.test(token));
  const hasNames = captures.some((token) => token !== "(");
  const respelt = tokens.map((token) => {
    if (token[0] === "[" && token.length > 1) return respellClass(token);
    if (token === "{" || token === "}" || token === "]") return `\\${token}`;
    if (token[0] !== "\\" || token === "\\B") return token;
    if (token[1] === "k") return hasNames ? token : respell(token.slice(1));
    const isReference = /^\\[1-9]/.test(token) && Number(token.slice(1)) <= captures.length;
    return isReference ? token : membersOf(token).join("");
  });
  return respelt.join("");
}

function respellClass(token: string): string {
  const opening = token[1] === "^" ? "[^" : "[";
  const members = membersOf(token.slice(opening.length, -1));
  let body = "";
  for (let index = 0; index < members.length; index++) {
    const [from = "", dash, to] = members.slice(index, index + 3);
    body += from === "-" ? "\\-" : from;
    if (dash !== "-" || to === undefined) continue;
    const isRange = ![from, to].some((end) => /^\\[dswp]/i.test(end));
    body += (isRange ? "-" : "\\-") + (to === "-" ? "\\-" : to);
    index += 2;
  }
  return `${opening}${body}]`;
}

/** Splits into characters and escapes, and respells the escapes that the `u` flag refuses. */
function membersOf(text: string): string[] {
  return (text.match(MEMBER) ?? []).map((member) => {
    if (member[0] !== "\\" || member.length === 1 || IS_STRICT_ESCAPE.test(member)) return member;
    if (member === "\\c") return "\\\\c";
    const codePoint = /[0-7]/.test(member) ? Number.parseInt(member.slice(1), 8) : (member.codePointAt(1) as number);
    return `\\u{${codePoint.toString(16)}}`;
  });
}
