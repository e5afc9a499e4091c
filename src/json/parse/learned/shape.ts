import { canGenerateCode } from "../../code-generation.js";
import { detached } from "../../excerpt.js";

/** Makes an object of the values that stand from `start` on. */
type Build = (values: readonly unknown[], start: number) => Record<string, unknown>;

/** So many objects of a shape are built key by key, before it gets an object literal of its own. */
const BUILDS_BEFORE_CODE = 64;

/** The keys of an object so far, in order. Shapes form trees, in which no way down meets a key twice. */
export class Shape {
  /** The first of the shapes with one more key. Each leads to the next through `sibling`. */
  child: Shape | undefined = undefined;
  sibling: Shape | undefined = undefined;
  children = 0;
  /** The children for which that list has no room, by their last key. */
  unlisted: Map<string, Shape> | undefined = undefined;
  readonly size: number;
  /** The last key and its closing quote, as bytes in words of four. Of the last word, only the bits of `mask` count. */
  readonly words: number[] = [];
  readonly mask: number;
  readonly spellingLength: number;
  build: Build = this.buildByKey;
  private builds = 0;
  private keys: string[] | undefined = undefined;

  constructor(
    readonly parent?: Shape,
    /** ASCII that needs no escape, and not `__proto__`. */
    readonly name = "",
    /** Where the shapes start for objects in the value of that key. */
    readonly inner?: Shape,
  ) {
    this.size = parent === undefined ? 0 : parent.size + 1;
    const spelling = `${name}"`;
    for (let index = 0; index < spelling.length; index++) {
      this.words[index >> 2] = (this.words[index >> 2] ?? 0) | (spelling.charCodeAt(index) << (8 * (index & 3)));
    }
    this.mask = (-1 >>> (8 * (-spelling.length & 3))) | 0;
    this.spellingLength = spelling.length;
  }

  names(): string[] {
    const names: string[] = [];
    for (let shape: Shape = this; shape.parent !== undefined; shape = shape.parent) names.push(shape.name);
    return names.reverse();
  }

  private buildByKey(values: readonly unknown[], start: number): Record<string, unknown> {
    this.keys ??= this.names();
    const names = this.keys;
    if (++this.builds === BUILDS_BEFORE_CODE && canGenerateCode()) {
      const members = names.map((name, index) => `${JSON.stringify(name)}: values[start + ${index}]`);
      this.build = new Function("values", "start", `return { ${members.join()} }`) as Build;
    }
    const object: Record<string, unknown> = {};
    for (let index = 0; index < names.length; index++) object[names[index] as string] = values[start + index];
    return object;
  }
}

const MOST_SHAPES = 8192;
const LISTED_CHILDREN = 24;
const MOST_CHILDREN = 256;
/** The engine keeps an object with more keys as a hash table anyway. */
const MOST_KEYS = 127;
const PLAIN_NAME = /^[ !#-[\]-~]{0,64}$/;

/** The shapes that a stream of texts has shown. Objects under keys of one name share a tree, so recursion adds none. */
export class Shapes {
  readonly root = new Shape();
  readonly #roots = new Map<string, Shape>();
  #room = MOST_SHAPES;

  /** The shape with one more key, unless that key is repeated, is not plain, or finds no room. */
  extend(parent: Shape, key: string): Shape | undefined {
    if (this.#room === 0 || parent.children === MOST_CHILDREN || parent.size === MOST_KEYS) return undefined;
    if (!PLAIN_NAME.test(key) || key === "__proto__" || parent.names().includes(key)) return undefined;
    const name = detached(key);
    if (!this.#roots.has(name)) this.#roots.set(name, new Shape());
    const child = new Shape(parent, name, this.#roots.get(name));
    if (parent.children++ < LISTED_CHILDREN) {
      child.sibling = parent.child;
      parent.child = child;
    } else {
      parent.unlisted = (parent.unlisted ?? new Map()).set(name, child);
    }
    this.#room--;
    return child;
  }
}
