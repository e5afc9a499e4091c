import { appendPointer, type Segment } from "../../json/pointer.js";

/** A move from a value to some of its members or items, or into one of its cases. */
export interface Move {
  /** What it adds to the path in the document. Absent where it stays on the same value. */
  readonly segment?: Segment | undefined;
  /** The case that it enters: in words, such as `"kind" is "image"`, and as fingerprints know it. */
  readonly label?: string | undefined;
  readonly mark?: string | undefined;
}

export interface Edge<Place> extends Move {
  readonly to: Place;
}

/** One way from the root to a place in a pair of schemas. A shared definition has several. */
export interface Trail<Place, E = Edge<Place>> {
  readonly place: Place;
  readonly path: string;
  readonly depth: number;
  /** The marks of the cases on the way. */
  readonly marks: string;
  readonly edge: E | undefined;
  readonly from: Trail<Place, E> | undefined;
}

/** Shared definitions multiply the ways to a place, so only the shortest are followed. */
const MOST_TRAILS = 25;

/** Breadth first, and never twice through one place on the same trail. The edges must be sorted `byMove`. */
export function* trailsFrom<Place, E extends Edge<Place>>(
  root: Place,
  edgesOf: (place: Place) => readonly E[],
): Generator<Trail<Place, E>> {
  const visits = new Map([[root, 1]]);
  const queue: Trail<Place, E>[] = [{ place: root, path: "", depth: 0, marks: "", edge: undefined, from: undefined }];
  for (const from of queue) {
    yield from;
    for (const edge of edgesOf(from.place)) {
      const { to: place, segment, mark } = edge;
      const count = visits.get(place) ?? 0;
      if (count >= MOST_TRAILS || (count > 0 && passesThrough(from, place))) continue;
      visits.set(place, count + 1);
      const depth = from.depth + Number(segment !== undefined);
      const marks = mark ? `${from.marks}[${mark}]` : from.marks;
      queue.push({ place, path: extend(from.path, segment), depth, marks, edge, from });
    }
  }
}

export function extend(path: string, segment: Segment | undefined): string {
  return segment === undefined ? path : appendPointer(path, segment);
}

/** The edges of a trail, from its end back to the root. */
export function edgesBack<Place, E>(trail: Trail<Place, E>): E[] {
  const edges: E[] = [];
  for (let at = trail; at.from; at = at.from) edges.push(at.edge as E);
  return edges;
}

// These orders do not depend on how a schema orders its keys and branches.

export function byText(a = "", b = ""): number {
  return a < b ? -1 : Number(a > b);
}

export function byMove(a: Move, b: Move): number {
  return byText(String(a.segment), String(b.segment)) || byText(a.mark, b.mark);
}

/** Where a finding shows: `path` is the trail's, or that of a member at its end. */
export interface Sighting<Place, E = Edge<Place>> {
  readonly trail: Trail<Place, E>;
  readonly path: string;
}

export function shallowestFirst<Place, E>({ trail: a }: Sighting<Place, E>, { trail: b }: Sighting<Place, E>): number {
  return a.depth - b.depth || byText(a.path, b.path) || byText(a.marks, b.marks);
}

/** Of the ways to one finding: the other paths, and the cases that they all go through. */
export function contextOf<Place>(
  chosen: Sighting<Place>,
  all: readonly Sighting<Place>[],
): { uses: { uses?: string[] }; cases: string[] } {
  const uses = [...new Set(all.map(({ path }) => path))].filter((path) => path !== chosen.path);
  const labelsOf = ({ trail }: Sighting<Place>): string[] => edgesBack(trail).flatMap(({ label }) => label ?? []);
  const cases = [...new Set(labelsOf(chosen))].filter((label) => all.every((other) => labelsOf(other).includes(label)));
  return { uses: uses.length > 0 ? { uses } : {}, cases: cases.reverse() };
}

function passesThrough<Place, E>(trail: Trail<Place, E>, place: Place): boolean {
  for (let at: Trail<Place, E> | undefined = trail; at; at = at.from) if (at.place === place) return true;
  return false;
}
