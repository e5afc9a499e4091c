import { getOwn, isJsonObject } from "./value.js";

/** One step of an RFC 6901 JSON Pointer. */
export type Segment = string | number;

export function appendPointer(pointer: string, segment: Segment): string {
  const isPlain = typeof segment === "number" || !(segment.includes("~") || segment.includes("/"));
  return `${pointer}/${isPlain ? segment : segment.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export function formatPointer(segments: readonly Segment[]): string {
  return segments.reduce(appendPointer, "");
}

/** The segments of a pointer, or `undefined` where the text is not one. */
export function parsePointer(pointer: string): string[] | undefined {
  if (pointer === "") return [];
  if (!pointer.startsWith("/")) return undefined;
  const segments = pointer.slice(1).split("/");
  if (!pointer.includes("~")) return segments;
  if (/~(?![01])/.test(pointer)) return undefined;
  return segments.map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** Whether `pointer` is `outer`, or leads below it. */
export function isAtOrBelow(pointer: string, outer: string): boolean {
  return `${pointer}/`.startsWith(`${outer}/`);
}

/** The member or item that one segment names, or `undefined`. */
export function childAt(value: unknown, segment: Segment): unknown {
  if (Array.isArray(value)) return /^(?:0|[1-9]\d*)$/.test(String(segment)) ? value[Number(segment)] : undefined;
  return isJsonObject(value) ? getOwn(value, String(segment)) : undefined;
}

export function valueAt(value: unknown, segments: readonly Segment[]): unknown {
  return segments.reduce(childAt, value);
}
