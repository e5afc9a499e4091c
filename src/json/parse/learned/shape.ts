import { canGenerateCode } from "../../code-generation.js";
import { detached } from "../../excerpt.js";

/** Makes an object of the values that stand from `start` on. */
type Build = (values: readonly unknown[], start: number) => Record<string, unknown>;

/** So many objects of a shape are built key by key, before it gets an object literal of its own. */
const BUILDS_BEFORE_CODE = 64;

/** With more, the engine makes a hash table of the object, which slows each loop that ever sees it. A copy is none. */
const MOST_ADDED_KEYS = 16;
/** The engine keeps an object with more keys as a hash table anyway. */
const MOST_KEYS = 127;
const MOST_CHILDREN = 256;
const FEW_CHILDREN = 6;
const BUCKETS = 128;
/** Bounds the comparisons for one key, whatever keys a text has taught. */
const LONGEST_LIST = 16;

/** For a key of at least two characters, from its length and its last two. Shorter keys go to bucket 0. */
export function bucketOf(length: number, lastButOne: number, last: number): number {
  return (length * 37 + lastButOne * 10 + last) & (BUCKETS - 1);
}

function bucketOfName(name: string): number {
  const { length } = name;
  return length < 2 ? 0 : bucketOf(length, name.charCodeAt(length - 2), name.charCodeAt(length - 1));
}

function listFrom(first: Shape | undefined): Shape[] {
  return first === undefined ? [] : [first, ...listFrom(first.sibling)];
}

/** The keys of an object so far, in order. Shapes form trees, in which no way down meets a key twice. */
export class Shape {
  /** The newest of the shapes with one more key. Each leads to the next through `sibling`. */
  child: Shape | undefined = undefined;
  sibling: Shape | undefined = undefined;
  children = 0;
  /** Once they are many, there is a list for each `bucketOf` their last keys instead. */
  buckets: (Shape | undefined)[] | undefined = undefined;
  readonly size: number;
  /** The last key and its closing quote are its spelling. These are the first eight bytes, where the masks have bits. */
  readonly low: number;
  readonly high: number;
  readonly lowMask: number;
  readonly highMask: number;
  /** The other bytes, eight to a double. The last double ends with the spelling, and may overlap the one before. */
  readonly rest: number[] = [];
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
    const length = name.length + 1;
    const view = new DataView(new TextEncoder().encode(`${name}"`.padEnd(8)).buffer);
    const maskOf = (bytes: number): number => (bytes >= 4 ? -1 : (1 << (8 * Math.max(bytes, 0))) - 1);
    this.low = view.getInt32(0, true);
    this.high = view.getInt32(4, true);
    this.lowMask = maskOf(length);
    this.highMask = maskOf(length - 4);
    for (let at = 8; at < length; at += 8) this.rest.push(view.getFloat64(Math.min(at, length - 8), true));
    this.spellingLength = length;
  }

  hasRoomFor(name: string): boolean {
    if (this.children === MOST_CHILDREN || this.size === MOST_KEYS) return false;
    return listFrom(this.buckets?.[bucketOfName(name)]).length < LONGEST_LIST;
  }

  adopt(child: Shape): void {
    const isFull = this.children++ === FEW_CHILDREN;
    if (isFull) this.buckets = Array.from({ length: BUCKETS }, () => undefined);
    const { buckets } = this;
    if (buckets === undefined) child.sibling = this.child;
    else {
      for (const each of isFull ? [...listFrom(this.child), child] : [child]) {
        each.sibling = buckets[bucketOfName(each.name)];
        buckets[bucketOfName(each.name)] = each;
      }
    }
    this.child = child;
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
    return names.length > MOST_ADDED_KEYS ? { ...object } : object;
  }
}

const MOST_SHAPES = 8192;
const PLAIN_NAME = /^[ !#-[\]-~]{0,64}$/;

/** The shapes that a stream of texts has shown. Objects under keys of one name share a tree, so recursion adds none. */
export class Shapes {
  readonly root = new Shape();
  readonly #roots = new Map<string, Shape>();
  #room = MOST_SHAPES;

  /** The shape with one more key, unless that key is repeated, is not plain, or finds no room. */
  extend(parent: Shape, key: string): Shape | undefined {
    if (this.#room === 0 || !PLAIN_NAME.test(key) || !parent.hasRoomFor(key)) return undefined;
    if (key === "__proto__" || parent.names().includes(key)) return undefined;
    const name = detached(key);
    if (!this.#roots.has(name)) this.#roots.set(name, new Shape());
    const child = new Shape(parent, name, this.#roots.get(name));
    parent.adopt(child);
    this.#room--;
    return child;
  }
}
