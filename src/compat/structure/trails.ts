import { appendPointer, type Segment } from "../../json/pointer.js";

/** A move from one place in a pair of schemas to another. */
export interface Edge<Place> {
  readonly to: Place;
  /** What it adds to the path in the document. Absent where it stays on the same value. */
  readonly segment?: Segment | undefined;
  /** The case that it enters, such as `"kind" is "image"`. */
  readonly label?: string | undefined;
  /** In a bundle, the definition that it enters on both sides, which has a comparison of its own. */
  readonly definition?: string | undefined;
}

/** One way from the root to a place. A shared definition has several. */
export interface Trail<Place, E> {
  readonly place: Place;
  readonly path: string;
  readonly edge: E | undefined;
  readonly from: Trail<Place, E> | undefined;
}

/** Shared definitions multiply the ways to a place, so only the shortest are followed. */
const MOST_TRAILS = 25;

/** Breadth first, and never twice through one place on the same trail. */
export function* trailsFrom<Place, E extends Edge<Place>>(
  root: Place,
  edgesOf: (place: Place) => readonly E[],
): Generator<Trail<Place, E>> {
  const visits = new Map([[root, 1]]);
  const queue: Trail<Place, E>[] = [{ place: root, path: "", edge: undefined, from: undefined }];
  for (const trail of queue) {
    yield trail;
    for (const edge of edgesOf(trail.place)) {
      const count = visits.get(edge.to) ?? 0;
      if (count >= MOST_TRAILS || (count > 0 && passesThrough(trail, edge.to))) continue;
      visits.set(edge.to, count + 1);
      queue.push({ place: edge.to, path: extend(trail.path, edge.segment), edge, from: trail });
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

/** The shallowest first, whatever the order of the schema's keys. */
export function byPath({ path: a }: { path: string }, { path: b }: { path: string }): number {
  return depthOf(a) - depthOf(b) || (a < b ? -1 : Number(a > b));
}

function depthOf(path: string): number {
  let depth = 0;
  for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) depth++;
  return depth;
}

/** Of the ways to one finding: the other paths, and the cases on the way where there is no other. */
export function contextOf<Place>(
  chosen: { path: string; trail: Trail<Place, Edge<Place>> },
  all: readonly { path: string }[],
): { uses: { uses?: string[] }; cases: string[] } {
  const uses = [...new Set(all.map(({ path }) => path))].filter((path) => path !== chosen.path);
  const cases = all.length > 1 ? [] : edgesBack(chosen.trail).flatMap(({ label }) => label ?? []);
  return { uses: uses.length > 0 ? { uses } : {}, cases: cases.reverse() };
}

function passesThrough<Place, E>(trail: Trail<Place, E>, place: Place): boolean {
  for (let at: Trail<Place, E> | undefined = trail; at; at = at.from) if (at.place === place) return true;
  return false;
}
