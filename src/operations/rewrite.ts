import { setOwn } from "../json/value.js";

export type Members = Record<string, unknown>;

/** Copies an object, with one key dropped and one set to `value`. */
export type Rewrite = (object: Members, value?: unknown) => Members;

/** A key that is set takes the place of the one that is dropped, or keeps its own, or else comes last. */
export type Rewriter = (dropped: string | undefined, set: string | undefined) => Rewrite;

export const plainRewriter: Rewriter = (dropped, set) => (object, value) => {
  const copy: Members = {};
  for (const key of Object.keys(object)) {
    if (key !== dropped) setOwn(copy, key, object[key]);
    else if (set !== undefined) setOwn(copy, set, value);
  }
  if (set !== undefined) setOwn(copy, set, value);
  return copy;
};

/** Reads one key of objects, without falling through to `Object.prototype`. */
export function ownMember(object: Members, key: string): unknown {
  const value = object[key];
  // What an object inherits is a function, or the prototype itself.
  return typeof value === "function" || (key === "__proto__" && !Object.hasOwn(object, key)) ? undefined : value;
}

/** Gives each document a copy of its own, since a caller may change what it gets. */
export function copiesOf(value: unknown): () => unknown {
  if (typeof value !== "object" || value === null) return () => value;
  const text = JSON.stringify(value);
  return () => JSON.parse(text);
}
