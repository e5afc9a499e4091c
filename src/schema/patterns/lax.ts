import { escaped, isClass, membersOf, STRICT_ESCAPE, splitClass, tokensOf } from "./tokens.js";

const IS_STRICT_ESCAPE = new RegExp(`^${STRICT_ESCAPE}$`, "u");

/** What is valid only without the `u` flag (`\_`, `[\w-.]`, a bare `{`), spelt for the flag with the meaning that it had. */
export function respell(source: string): string {
  const tokens = tokensOf(source);
  const captures = tokens.filter((token) => token === "(" || /^\(\?<[^=!]/.test(token));
  const hasNames = captures.some((token) => token !== "(");
  const respelt = tokens.map((token) => {
    if (isClass(token)) return respellClass(token);
    if (token === "{" || token === "}" || token === "]") return `\\${token}`;
    if (token[0] !== "\\" || token === "\\B") return token;
    if (token[1] === "k") return hasNames ? token : respell(token.slice(1));
    const isReference = /^\\[1-9]/.test(token) && Number(token.slice(1)) <= captures.length;
    return isReference ? token : strictMembers(token).join("");
  });
  return respelt.join("");
}

function respellClass(token: string): string {
  const [opening, inner] = splitClass(token);
  const members = strictMembers(inner);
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
function strictMembers(text: string): string[] {
  return membersOf(text).map((member) => {
    if (member[0] !== "\\" || member.length === 1 || IS_STRICT_ESCAPE.test(member)) return member;
    if (member === "\\c") return "\\\\c";
    return escaped(/[0-7]/.test(member) ? String.fromCharCode(Number.parseInt(member.slice(1), 8)) : member.slice(1));
  });
}
