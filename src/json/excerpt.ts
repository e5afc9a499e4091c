// Pieces of an input, for failures. A failure may be kept or sent on, so it must be small, and keep no input alive.
import { appendPointer, type Segment } from "./pointer.js";

const LONGEST_SEGMENT = 200;
const LONGEST_PATH = 2000;

/** A copy that shares no memory. V8 makes a slice or a join point into its sources, however long those are. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** Enough of a text to recognize it by. */
export function excerpt(text: string, length = 60): string {
  return text.length <= length ? text : detached(`${text.slice(0, length - 1).toWellFormed()}…`);
}

/** As `appendPointer`, with `…` for the end of a very long key, and for the last steps of a very long path. */
export function appendExcerpt(path: string, segment: Segment): string {
  if (path.length < LONGEST_PATH) {
    return appendPointer(path, typeof segment === "number" ? segment : excerpt(segment, LONGEST_SEGMENT));
  }
  return path.endsWith("/…") ? path : `${path}/…`;
}

/** A whole pointer, cut as `appendExcerpt` cuts it. */
export function pathExcerpt(pointer: string): string {
  if (pointer.length <= LONGEST_SEGMENT) return detached(pointer);
  const [start = "", ...segments] = pointer.split("/", LONGEST_PATH + 2);
  const unescaped = segments.map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~"));
  return detached(unescaped.reduce(appendExcerpt, excerpt(start, LONGEST_SEGMENT)));
}
