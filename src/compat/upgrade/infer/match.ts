import { append } from "../../../collections/groups.js";

/** Whether two things look like versions of one. */
export type Sign<T> = (from: T, to: T) => boolean;

/** A sign that has to read both names is not tried on more pairs than this. */
const MOST_PAIRS = 40_000;

/**
 * Pairs each thing with the one other that a sign picks out, where that picks out none but it. What a sign leaves
 * tied is settled by no weaker sign but one that picks from among the tied.
 */
export function matchBy<T>(
  left: readonly T[],
  right: readonly T[],
  signs: readonly Sign<T>[],
  /** How many of the first signs only compare keys. */
  keyed: number,
  excludes: (a: T, b: T) => boolean = (a, b) => a === b,
): Map<T, T> {
  const matches = new Map<T, T>();
  const [rivalsOf, claimantsOf] = [new Map<T, T[]>(), new Map<T, T[]>()];
  let [sources, targets] = [left, right];
  for (const [rank, sign] of signs.entries()) {
    if (rank >= keyed && sources.length * targets.length > MOST_PAIRS) break;
    const [forth, back] = [new Map<T, T[]>(), new Map<T, T[]>()];
    for (const from of sources) {
      for (const to of targets) {
        const isOpen = (rivalsOf.get(from)?.includes(to) ?? true) && (claimantsOf.get(to)?.includes(from) ?? true);
        if (!isOpen || !sign(from, to)) continue;
        append(forth, from, to);
        append(back, to, from);
      }
    }
    for (const [from, [to, rival]] of forth) {
      if (rival !== undefined || back.get(to as T)?.length !== 1) continue;
      if (!sources.includes(from) || !targets.includes(to as T)) continue;
      matches.set(from, to as T);
      sources = sources.filter((each) => !excludes(each, from));
      targets = targets.filter((each) => !excludes(each, to as T));
    }
    for (const [from, all] of forth) rivalsOf.set(from, all);
    for (const [to, all] of back) claimantsOf.set(to, all);
  }
  return matches;
}
