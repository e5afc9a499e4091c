/** What pasting or merging left on the line of a syntax error. A parser's own message would not name it. */
export function strayText(text: string, offset: number): string | undefined {
  const start = text.slice(0, offset).lastIndexOf("\n") + 1;
  const end = text.indexOf("\n", offset);
  const line = text.slice(start, end < 0 ? undefined : end);
  if (line.startsWith("<<<<<<<")) return "an unresolved merge conflict starts here";
  if (line.startsWith("```")) return "remove the Markdown fence around the schema";
  return /(?:^|[:,-]) *\u00a0/.test(line) ? "this line has a no-break space (U+00A0) for a space" : undefined;
}

/** What JavaScript allows and JSON does not. */
export function looseJson(text: string, offset: number): string | undefined {
  const rest = text.slice(offset);
  if (/^\/[/*]/.test(rest)) return "comments are not allowed; use $comment, or name the file .jsonc";
  const isAfterComma = text.slice(0, offset).trimEnd().endsWith(",");
  return (isAfterComma ? /^[\]}]/ : /^,\s*[\]}]/).test(rest) ? "a comma may not follow the last item" : undefined;
}
