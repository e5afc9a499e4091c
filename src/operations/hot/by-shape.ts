import type { Members, Rewrite } from "../rewrite.js";

/** One in so many objects of an unknown shape gets code of its own, so the common shapes come first. */
const SAMPLING = 64;
const MOST_SHAPES = 8;
/** Keys come from documents, so what is kept of them is bounded. */
const MOST_CHARACTERS = 2000;

/** A function body over the object `o`, the second argument `v`, and the functions `f0`, `f1` and so on. */
export interface Source {
  readonly body: string;
  readonly functions?: readonly unknown[];
}

let mayGenerate = true;

/**
 * `plain`, with code generated for each list of keys that comes often: an object literal is many times as fast as a
 * copy key by key. Where code generation is forbidden, `plain` does all the work.
 */
export function byShape(plain: Rewrite, sourceFor: (keys: readonly string[]) => Source | undefined): Rewrite {
  const shapes: { readonly keys: readonly string[]; readonly run: Rewrite }[] = [];
  let misses = 0;
  return (object, value) => {
    for (const shape of shapes) if (hasKeys(object, shape.keys)) return shape.run(object, value);
    if (mayGenerate && shapes.length < MOST_SHAPES && ++misses % SAMPLING === 0) {
      const keys = Object.keys(object);
      if (keys.join().length <= MOST_CHARACTERS) shapes.push({ keys, run: generated(sourceFor(keys)) ?? plain });
    }
    return plain(object, value);
  };
}

/** The code of an object, given that of each member. As a plain key, `__proto__` would set the prototype. */
export function literalOf(object: Members, codeOf: (member: unknown, key: string) => string): string {
  const keyOf = (key: string): string => (key === "__proto__" ? '["__proto__"]' : JSON.stringify(key));
  return `{${Object.entries(object).map(([key, member]) => `${keyOf(key)}: ${codeOf(member, key)}`)}}`;
}

export const memberCode = (key: string): string => `o[${JSON.stringify(key)}]`;

function hasKeys(object: Members, keys: readonly string[]): boolean {
  let count = 0;
  for (const key in object) if (key !== keys[count++]) return false;
  return count === keys.length;
}

function generated(source: Source | undefined): Rewrite | undefined {
  if (source === undefined) return undefined;
  const { body, functions = [] } = source;
  try {
    return new Function(...functions.map((_, index) => `f${index}`), `return (o, v) => {${body}}`)(...functions);
  } catch {
    mayGenerate = false;
    return undefined;
  }
}
