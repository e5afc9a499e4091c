import { basename, sep } from "node:path";
import { append } from "../../collections/groups.js";
import { remembered } from "../../collections/once.js";
import { appendPointer } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import { idOf } from "../../workspace/files/parse.js";
import { versionedName } from "../../workspace/version-name.js";

export interface Candidate {
  path: string;
  value: unknown;
}

/** As in git, half of the content must be shared. */
const LEAST_LIKENESS = 0.5;
/** One file is held against no more than this many, so that the work grows with the number of files alone. */
const MOST_RIVALS = 16;

/**
 * Pairs files that are gone with files that are new, the likeliest first: from the old path to the new. Git's own
 * detection would miss a file that is not staged yet, or that was reformatted on its way.
 */
export function findMoves(gone: readonly Candidate[], arrived: readonly Candidate[]): Map<string, string> {
  const moves = new Map<string, string>();
  if (gone.length === 0 || arrived.length === 0) return moves;
  const leafNumbers = new Map<string, number>();
  let sources = gone.map((file) => traitsOf(file, leafNumbers));
  let destinations = arrived.map((file) => traitsOf(file, leafNumbers));

  const pairUp = (keyOf: (traits: Traits) => unknown, least: number): void => {
    const groups = new Map(
      [...indexBy(destinations, (to) => [keyOf(to)])].map(([key, all]) => [key, rivalsAmong(all)]),
    );
    const options = sources.flatMap((from) =>
      (keyOf(from) === undefined ? [] : (groups.get(keyOf(from))?.(from) ?? []))
        .filter((to) => from.version === undefined || from.version === to.version)
        .map((to) => ({ from: from.path, to: to.path, score: overlap(from, to), tail: sharedTail(from, to) }))
        .filter(({ score }) => score >= least),
    );
    const taken = new Set<string>();
    for (const { from, to } of options.sort((a, b) => b.score - a.score || b.tail - a.tail)) {
      if (moves.has(from) || taken.has(to)) continue;
      moves.set(from, to);
      taken.add(to);
    }
    sources = sources.filter(({ path }) => !moves.has(path));
    destinations = destinations.filter(({ path }) => !taken.has(path));
  };
  // Ids, equal contents and names settle a moved folder, which leaves few files to hold against all others.
  pairUp(({ id }) => id, 0);
  pairUp(({ steps }) => steps.slice(-2).join(sep), LEAST_LIKENESS);
  pairUp(({ leaves }) => leaves.join(), 1);
  pairUp(({ path }) => basename(path), LEAST_LIKENESS);
  for (let left = 0; left !== sources.length; ) {
    left = sources.length;
    pairUp(() => true, LEAST_LIKENESS);
  }
  return moves;
}

interface Traits {
  path: string;
  steps: string[];
  id: string | undefined;
  /** A version that gives way to the next one was deleted, however alike the two are. */
  version: string | undefined;
  /** Each value with its place, as a number, in ascending order. */
  leaves: Int32Array;
}

function traitsOf({ path, value }: Candidate, numbers: Map<string, number>): Traits {
  const leaves = new Set<number>();
  const collect = (part: unknown, pointer: string): void => {
    if (Array.isArray(part)) for (const item of part) collect(item, `${pointer}/*`);
    else if (isJsonObject(part)) for (const key of Object.keys(part)) collect(part[key], appendPointer(pointer, key));
    else if (pointer !== "/$schema") leaves.add(remembered(numbers, `${pointer}=${part}`, () => numbers.size));
  };
  collect(value, "");
  return {
    path,
    steps: path.split(sep),
    id: idOf(value),
    version: versionedName(path)?.version.text,
    leaves: Int32Array.from(leaves).sort(),
  };
}

/** Gives the files of a group that a source is worth holding against: those that share its rarest values or folders. */
function rivalsAmong(group: readonly Traits[]): (from: Traits) => readonly Traits[] {
  if (group.length <= MOST_RIVALS) return () => group;
  const marksOf = ({ leaves, steps }: Traits): unknown[] => [...leaves, ...steps];
  const holders = indexBy(group, marksOf);
  let asked = 0;
  return (from) => {
    const rivals = new Set<Traits>();
    const lists = marksOf(from).flatMap((mark) => (holders.has(mark) ? [holders.get(mark) as Traits[]] : []));
    for (const list of lists.sort((a, b) => a.length - b.length)) {
      // Where nothing tells the files apart, each source starts at another one.
      for (let index = 0; index < list.length && rivals.size < MOST_RIVALS; index++) {
        rivals.add(list[(asked + index) % list.length] as Traits);
      }
    }
    asked++;
    return [...rivals];
  };
}

function indexBy(files: readonly Traits[], keysOf: (file: Traits) => unknown[]): Map<unknown, Traits[]> {
  const index = new Map<unknown, Traits[]>();
  for (const file of files) {
    for (const key of keysOf(file)) append(index, key, file);
  }
  return index;
}

function overlap({ leaves: from }: Traits, { leaves: to }: Traits): number {
  let [shared, index] = [0, 0];
  for (const leaf of from) {
    while ((to[index] ?? leaf) < leaf) index++;
    if (to[index] === leaf) shared++;
  }
  return from.length + to.length === 0 ? 1 : (2 * shared) / (from.length + to.length);
}

/** How many of their last steps two paths share. */
function sharedTail({ steps: from }: Traits, { steps: to }: Traits): number {
  let shared = 0;
  while (shared < from.length && from.at(-1 - shared) === to.at(-1 - shared)) shared++;
  return shared;
}
