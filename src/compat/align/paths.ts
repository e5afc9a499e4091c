import { distinct, gather } from "../../collections/groups.js";
import { jsonEqual } from "../../json/equal.js";
import { appendPointer, childAt, type Segment } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { byText } from "../wording.js";
import type { Step } from "./steps.js";

/** A step in a graph whose places each stand for a value under two schemas. */
export type Edge<Place, S = Step> = S & { readonly to: Place };

/** One way from the root of a document to a place. A shared definition has several. */
export interface Path<Place, S = Step> {
  readonly place: Place;
  /** A JSON Pointer, with `*` for any item or name. */
  readonly pointer: string;
  readonly depth: number;
  /** The marks of the cases on the way. */
  readonly marks: string;
  /** The last step, and the path before it. */
  readonly step: S | undefined;
  readonly from: Path<Place, S> | undefined;
}

/** Shared definitions multiply the paths to a place, so only the shortest are followed. */
const MOST_PATHS = 25;

/** Breadth first, and never twice through one place on the same path. The edges must be sorted `byStep`. */
export function* pathsFrom<Place, S extends Step>(
  root: Place,
  edgesOf: (place: Place) => readonly Edge<Place, S>[],
): Generator<Path<Place, S>> {
  const visits = new Map([[root, 1]]);
  const queue: Path<Place, S>[] = [{ place: root, pointer: "", depth: 0, marks: "", step: undefined, from: undefined }];
  for (const from of queue) {
    yield from;
    for (const step of edgesOf(from.place)) {
      const { to: place, segment, mark } = step;
      const count = visits.get(place) ?? 0;
      if (count >= MOST_PATHS || (count > 0 && passesThrough(from, place))) continue;
      visits.set(place, count + 1);
      const depth = from.depth + Number(segment !== undefined);
      const marks = mark ? `${from.marks}[${mark}]` : from.marks;
      queue.push({ place, pointer: extend(from.pointer, segment), depth, marks, step, from });
    }
  }
}

function passesThrough<Place>(path: Path<Place>, place: Place): boolean {
  for (let at: Path<Place> | undefined = path; at; at = at.from) if (at.place === place) return true;
  return false;
}

export function extend(pointer: string, segment: Segment | undefined): string {
  return segment === undefined ? pointer : appendPointer(pointer, segment);
}

/** The steps of a path, from its end back to the root. */
export function stepsBack<S>(path: Path<unknown, S>): S[] {
  const steps: S[] = [];
  for (let at = path; at.from; at = at.from) steps.push(at.step as S);
  return steps;
}

// These two orders do not depend on how a schema orders its keys and branches.

export function byStep(a: Step, b: Step): number {
  return byText(String(a.segment), String(b.segment)) || byText(a.mark, b.mark);
}

export function shallowestFirst({ path: a }: { path: Path<unknown> }, { path: b }: { path: Path<unknown> }): number {
  return a.depth - b.depth || byText(a.pointer, b.pointer) || byText(a.marks, b.marks);
}

/**
 * Where to report a finding that several paths lead to: at the chosen one, or at its member `segment`, with the others
 * as `uses`. `cases` are those that every path goes through.
 */
export function placeOf(
  chosen: Path<unknown>,
  all: readonly { path: Path<unknown> }[],
  segment: Segment | undefined,
): { path: string; uses: string[]; cases: string[] } {
  const others = all.map(({ path }) => path.pointer).filter((pointer) => pointer !== chosen.pointer);
  const uses = distinct(others).map((pointer) => extend(pointer, segment));
  const labelsOf = (path: Path<unknown>): string[] => gather(stepsBack(path), ({ label }) => label);
  const cases = distinct(labelsOf(chosen)).filter((label) => all.every(({ path }) => labelsOf(path).includes(label)));
  return { path: extend(chosen.pointer, segment), uses, cases: cases.reverse() };
}

/** Whether a document has a value at the end of a path, with the tags of each case on the way. */
export function isShownBy(path: Path<unknown>, document: JsonValue): boolean {
  let values: unknown[] = [document];
  for (const { segment, tags = [] } of stepsBack(path).reverse()) {
    if (segment === "*")
      values = gather(values, (value) => (typeof value === "object" ? Object.values(value ?? {}) : []));
    else if (segment !== undefined) values = values.map((value) => childAt(value, segment));
    for (const [name, listed] of tags) {
      values = values.filter((value) => listed.some((tag) => jsonEqual(tag, childAt(value, name))));
    }
  }
  return values.some((value) => value !== undefined);
}
