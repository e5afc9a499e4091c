/** `dueDate`, `due_date` and `Due-Date` have the same words. */
export function wordsOf(name: string): string[] {
  const words = name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\p{N}+/gu) ?? [name];
  return words.map((word) => word.toLowerCase());
}
