const ASCII_WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;

/** `dueDate`, `due_date` and `Due-Date` have the same words. Unicode's classes take milliseconds to set up. */
export function wordsOf(name: string): string[] {
  const word = /^[ -~]*$/.test(name) ? ASCII_WORD : /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\p{N}+/gu;
  return (name.match(word) ?? [name]).map((each) => each.toLowerCase());
}
