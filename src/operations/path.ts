import { parsePointer } from "../json/pointer.js";

/** The segments of a JSON Pointer. */
export type Path = readonly string[];

/** The segment that stands for any item or key. */
export const ANY = "*";

/** For a pointer that was checked. */
export function pathOf(pointer: string): Path {
  return parsePointer(pointer) as Path;
}

/** The position that a segment names in a list, if it can name one. */
export function indexOf(segment: string): number | undefined {
  return /^(?:0|[1-9]\d*)$/.test(segment) ? Number(segment) : undefined;
}

/** The path and each one above it, from the root. */
export function prefixesOf(path: Path): Path[] {
  return [[], ...path.map((_, index) => path.slice(0, index + 1))];
}

/** Whether `path` is at or below a place that `pattern` names. */
export function startsWith(path: Path, pattern: Path): boolean {
  return pattern.length <= path.length && pattern.every((segment, index) => segment === ANY || segment === path[index]);
}

/** The number of segments that two paths start with alike. */
export function sharedLength(a: Path, b: Path): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** `path`, with its part below `pattern` replaced. One that does not lead there stays. */
export function changeBelow(path: Path, pattern: Path, change: (rest: Path) => Path): Path {
  return startsWith(path, pattern) ? [...path.slice(0, pattern.length), ...change(path.slice(pattern.length))] : path;
}

/** Whether a place that one pattern names can be at or below one that the other names. */
export function overlap(a: Path, b: Path): boolean {
  return a.every((segment, index) => segment === ANY || (b[index] ?? ANY) === ANY || segment === b[index]);
}
