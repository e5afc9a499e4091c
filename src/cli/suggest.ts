import { closest, distance } from "fastest-levenshtein";

/** A sentence that offers the known word nearest to a mistyped one, or nothing where none is near. */
export function suggestion(typed: string, known: readonly string[], prefix = ""): string {
  if (known.length === 0) return "";
  const word = typed.toLowerCase();
  const completion = word.length > 1 ? known.find((name) => name.startsWith(word)) : undefined;
  const nearest = completion ?? closest(word, known);
  const isNear = distance(word, nearest) <= Math.max(2, nearest.length / 3);
  return completion || isNear ? ` Did you mean ${prefix}${nearest}?` : "";
}
