import { isJsonObject, setOwn } from "../json/value.js";

export type Members = Record<string, unknown>;

/** A copy with one key dropped. A key that is set takes its place, or keeps its own, or else comes last. */
export function rewritten(object: Members, dropped: string | undefined, set?: string, value?: unknown): Members {
  const copy: Members = {};
  for (const key of Object.keys(object)) {
    if (key !== dropped) setOwn(copy, key, object[key]);
    else if (set !== undefined) setOwn(copy, set, value);
  }
  if (set !== undefined) setOwn(copy, set, value);
  return copy;
}

export const withValue = (object: Members, key: string, value: unknown): Members =>
  rewritten(object, undefined, key, value);

/** Reads one key of a value that may be an object, without falling through to `Object.prototype`. */
export function ownMember(object: unknown, key: string): unknown {
  const value = isJsonObject(object) ? object[key] : undefined;
  // What an object inherits is a function, or the prototype itself.
  return typeof value === "function" || (key === "__proto__" && !Object.hasOwn(Object(object), key))
    ? undefined
    : value;
}

/** Gives each document a copy of its own, since a caller may change what it gets. */
export function copiesOf(value: unknown): () => unknown {
  if (typeof value !== "object" || value === null) return () => value;
  const text = JSON.stringify(value);
  return () => JSON.parse(text);
}
