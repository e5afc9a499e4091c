import { basename } from "node:path";
import { appendPointer, childAt } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import { versionedName } from "../../workspace/version-name.js";

export interface Candidate {
  path: string;
  value: unknown;
}

/** As in git, half of the content must be shared. */
const LEAST_LIKENESS = 0.5;

/**
 * Pairs files that are gone with files that are new, the likeliest first: from the old path to the new. Git's own
 * detection would miss a file that is not staged yet, or that was reformatted on its way.
 */
export function findMoves(gone: readonly Candidate[], arrived: readonly Candidate[]): Map<string, string> {
  const [sources, destinations] = [gone.map(traitsOf), arrived.map(traitsOf)];
  const moves = new Map<string, string>();
  const taken = new Set<string>();
  const pairUp = (keyOf: (traits: Traits) => unknown, least: number): void => {
    const open = new Map<unknown, Traits[]>();
    for (const to of destinations.filter((each) => !taken.has(each.path))) {
      const key = keyOf(to);
      if (key === undefined) continue;
      const group = open.get(key) ?? [];
      open.set(key, group);
      group.push(to);
    }
    const options = sources
      .filter(({ path }) => !moves.has(path))
      .flatMap((from) =>
        (open.get(keyOf(from)) ?? [])
          .filter((to) => from.version === undefined || from.version === to.version)
          .map((to) => ({ from: from.path, to: to.path, score: overlap(from, to) }))
          .filter(({ score }) => score >= least),
      );
    for (const { from, to } of options.sort((a, b) => b.score - a.score)) {
      if (moves.has(from) || taken.has(to)) continue;
      moves.set(from, to);
      taken.add(to);
    }
  };
  // Ids, equal contents and names settle a moved folder, which leaves few files to hold against all others.
  pairUp(({ id }) => id, 0);
  pairUp(({ leaves }) => [...leaves].sort().join(), 1);
  pairUp(({ name }) => name, LEAST_LIKENESS);
  pairUp(() => true, LEAST_LIKENESS);
  return moves;
}

interface Traits {
  path: string;
  name: string;
  id: unknown;
  /** A version that gives way to the next one was deleted, however alike the two are. */
  version: string | undefined;
  leaves: Set<string>;
}

function traitsOf({ path, value }: Candidate): Traits {
  const leaves = new Set<string>();
  const collect = (part: unknown, pointer: string): void => {
    if (Array.isArray(part)) for (const item of part) collect(item, `${pointer}/*`);
    else if (isJsonObject(part)) for (const key of Object.keys(part)) collect(part[key], appendPointer(pointer, key));
    else if (pointer !== "/$schema") leaves.add(`${pointer}=${part}`);
  };
  collect(value, "");
  const id = childAt(value, "$id") ?? childAt(value, "id");
  return { path, name: basename(path), id, version: versionedName(path)?.version.text, leaves };
}

function overlap({ leaves: from }: Traits, { leaves: to }: Traits): number {
  let shared = 0;
  for (const leaf of from) if (to.has(leaf)) shared++;
  return from.size + to.size === 0 ? 1 : (2 * shared) / (from.size + to.size);
}
