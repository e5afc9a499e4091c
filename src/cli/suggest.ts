import { closest, distance } from "fastest-levenshtein";

/** A sentence that offers the known word nearest to a mistyped one, or nothing where none is near. */
export function suggestion(typed: string, known: readonly string[], prefix = ""): string {
  const best = typed === "" || known.length === 0 ? undefined : likeliest(typed.toLowerCase(), known);
  return best === undefined ? "" : ` Did you mean ${prefix}${best}?`;
}

function likeliest(word: string, known: readonly string[]): string | undefined {
  const nearest = closest(word, known);
  const edits = distance(word, nearest);
  const isNear = edits < word.length && edits <= Math.max(2, nearest.length / 3);
  if (isNear && edits <= 1 && word.length > 1) return nearest;
  // What was cut short, such as `dry`, or drawn out, such as `output`.
  const kin =
    known.find((name) => name.startsWith(word)) ?? known.find((name) => name.length > 2 && word.startsWith(name));
  return kin ?? (isNear ? nearest : undefined);
}
