// The spellings of Go's RE2, Python and PCRE, which schemas that are generated in those languages carry.
import { escaped, isClass, membersOf, splitClass, syntaxProblem, tokensOf, Untranslatable } from "./tokens.js";

/** `\Z` is Python's, which does not match before a final line break as Perl's does. */
const ANCHORS: Readonly<Record<string, string>> = { "\\A": "^", "\\z": "$", "\\Z": "$" };

/** ASCII only, as in RE2. */
const POSIX_CLASSES: Readonly<Record<string, string>> = {
  "[:alnum:]": "0-9A-Za-z",
  "[:alpha:]": "A-Za-z",
  "[:ascii:]": String.raw`\x00-\x7f`,
  "[:blank:]": String.raw`\t\x20-\x20`,
  "[:cntrl:]": String.raw`\x7f\x00-\x1f`,
  "[:digit:]": String.raw`\d`,
  "[:graph:]": "!-~",
  "[:lower:]": "a-z",
  "[:print:]": " -~",
  "[:punct:]": String.raw`!-\/:-@\[-\x60\{-~`,
  "[:space:]": String.raw` \t-\r`,
  "[:upper:]": "A-Z",
  "[:word:]": String.raw`\w`,
  "[:xdigit:]": "0-9A-Fa-f",
};

/** Escaped letters that are the letter itself in JavaScript, and something else in another dialect. */
const AMBIGUOUS_ESCAPE = /^\\[ACEGHIKLNPRUVXZaeghilopz]$/;

/** Respells what other dialects say in their own way. Inline flags stay. Throws `Untranslatable`. */
export function translate(source: string): string {
  const tokens = tokensOf(source);
  const translated = tokens.map((token, index) => {
    const isPossessive = token === "+" && /^(?:[*+?]|\{.+)$/.test(tokens[index - 1] ?? "");
    // Elsewhere a class may begin with `]`, and `{,3}` is a count in some dialects and text in others.
    const opensWithBracket = /^\[\^?\]$/.test(token) && tokens.includes("]", index);
    if (isPossessive) throw new Untranslatable(`${tokens[index - 1]}+`);
    if (token === "(?") throw new Untranslatable(token + (tokens[index + 1] ?? ""));
    if (opensWithBracket || token.startsWith("{,")) throw new Untranslatable(token);
    if (isClass(token)) return translateClass(token);
    if (token.startsWith("(?#")) return "";
    if (token.startsWith("(?P<")) return `(?${token.slice(3)}`;
    if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
    return ANCHORS[token] ?? translateEscape(token);
  });
  return translated.join("");
}

function translateClass(token: string): string {
  const [opening, body] = splitClass(token);
  const members = membersOf(body).map((member) => {
    if (!isClass(member)) return translateEscape(member);
    const members = POSIX_CLASSES[member];
    if (members !== undefined) return members;
    throw new Untranslatable(member);
  });
  return `${opening}${members.join("")}]`;
}

function translateEscape(token: string): string {
  if (token.startsWith("\\Q")) return Array.from(token.slice(2).replace(/\\E$/, ""), escaped).join("");
  if (token.startsWith("\\x{")) return `\\u${token.slice(2)}`;
  if (AMBIGUOUS_ESCAPE.test(token)) throw new Untranslatable(token);
  if (!/^\\p./i.test(token)) return token;
  const [letter, name] = [token.slice(0, 2), token.slice(2).replace(/[{}]/g, "")];
  const known = [`${letter}{${name}}`, `${letter}{Script=${name}}`].find((each) => !syntaxProblem(each, "u"));
  if (known !== undefined) return known;
  throw new Untranslatable(token);
}
