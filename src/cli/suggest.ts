import { closest, distance } from "fastest-levenshtein";

/** A sentence that offers the known word nearest to a mistyped one, or nothing where none is near. */
export function suggestion(typed: string, known: readonly string[], prefix = ""): string {
  if (known.length === 0) return "";
  const word = typed.toLowerCase();
  const nearest = closest(word, known);
  const edits = distance(word, nearest);
  const isNear = edits < word.length && edits <= Math.max(2, nearest.length / 3);
  // What was cut short, such as `dry`, or drawn out, such as `output`.
  const kin =
    known.find((name) => name.startsWith(word)) ?? known.find((name) => name.length > 2 && word.startsWith(name));
  const best = isNear && edits <= 1 && word.length > 1 ? nearest : (kin ?? (isNear ? nearest : undefined));
  return best === undefined || word === "" ? "" : ` Did you mean ${prefix}${best}?`;
}
