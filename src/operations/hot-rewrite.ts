import { type Members, plainRewriter, type Rewrite, type Rewriter } from "./rewrite.js";

/** One in so many objects of an unknown shape gets code of its own, so the common shapes come first. */
const SAMPLING = 64;
const MOST_SHAPES = 8;
/** Keys come from documents, so what is kept of them is bounded. */
const MOST_CHARACTERS = 2000;

interface Shape {
  readonly keys: readonly string[];
  readonly rewrite: Rewrite;
}

let mayGenerate = true;

/**
 * As `plainRewriter`, with an object literal generated for each list of keys that comes often. A literal is many
 * times as fast as a copy key by key. Where code generation is forbidden, the plain one does all the work.
 */
export const hotRewriter: Rewriter = (dropped, set) => {
  const plain = plainRewriter(dropped, set);
  const shapes: Shape[] = [];
  let misses = 0;
  return (object, value) => {
    for (let index = 0; index < shapes.length; index++) {
      const shape = shapes[index] as Shape;
      if (hasKeys(object, shape.keys)) return shape.rewrite(object, value);
    }
    const copy = plain(object, value);
    if (mayGenerate && shapes.length < MOST_SHAPES && ++misses % SAMPLING === 0) {
      const rewrite = literalOf(Object.keys(copy), set);
      if (rewrite !== undefined) shapes.push({ keys: Object.keys(object), rewrite });
    }
    return copy;
  };
};

function hasKeys(object: Members, keys: readonly string[]): boolean {
  let count = 0;
  for (const key in object) if (key !== keys[count++]) return false;
  return count === keys.length;
}

function literalOf(keys: readonly string[], set: string | undefined): Rewrite | undefined {
  // In a literal, `__proto__` sets the prototype.
  if (keys.includes("__proto__")) return undefined;
  const members = keys
    .map((key) => `${JSON.stringify(key)}: ${key === set ? "v" : `o[${JSON.stringify(key)}]`}`)
    .join();
  try {
    return members.length > MOST_CHARACTERS ? undefined : (new Function("o", "v", `return {${members}}`) as Rewrite);
  } catch {
    mayGenerate = false;
    return undefined;
  }
}
