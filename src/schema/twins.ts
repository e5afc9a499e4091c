import { jsonEqual } from "../json/equal.js";
import { appendPointer, childAt, type Segment } from "../json/pointer.js";
import { getOwn, isPlainObject } from "../json/value.js";
import { SchemaError } from "./error.js";
import { definitions } from "./keywords/combinators.js";
import type { Keyword } from "./keywords/keyword.js";
import { properties } from "./keywords/objects.js";
import { UNREAD_KEYWORDS } from "./keywords/unread.js";
import { MAX_SCHEMA_DEPTH, MAX_SUBSCHEMAS } from "./limits.js";
import { derive, type SchemaNode } from "./node.js";
import { requireJson } from "./non-json.js";
import type { ReadingOptions } from "./options.js";
import type { Reader } from "./reader.js";
import { decodeFragment } from "./resolver.js";
import type { Resource } from "./resource.js";
import { ANY_TYPE, TYPE_BY_NAME } from "./types.js";

type Written = Readonly<Record<string, unknown>>;

const NO_NAMES: readonly string[] = [];

/** The subschemas at one place of two versions. */
export interface Twin {
  readonly old: unknown;
  readonly next: unknown;
  /** Absent for the target of references. */
  readonly holder: Twin | undefined;
  /** Its name, if it is a definition of the root. */
  readonly definition: string | undefined;
  /** What its `$ref` leads to. */
  target: Twin | undefined;
  /** The twins that refer to a target form a list, from its `firstUser` through each one's `nextUser`. */
  firstUser: Twin | undefined;
  nextUser: Twin | undefined;
  isChanged: boolean;
  standIn: SchemaNode | undefined;
}

/**
 * Walks two versions of a schema side by side, to find the subschemas that have the same keywords in both, as has all
 * that they refer to. Each keyword still checks its own value. Whatever is in doubt counts as changed, and so is left
 * to the compiler: a fault, an id, an unread keyword, or a reference that is no pointer into the document.
 */
export class Twins implements Reader {
  readonly options: ReadingOptions = {};
  /** The unchanged subschemas, of either version, that a changed one holds or refers to. */
  readonly unchanged = new Map<unknown, Twin>();
  /** The names of the root's definitions that may have a fault. Absent where none was checked. */
  readonly unchecked: string[] | undefined;
  readonly areAllUnchanged: boolean = false;
  /** How many subschemas were walked. */
  size = 0;
  readonly #targets = new Map<string, Twin>();
  /** The first `#kept` are the twins whose holders may turn out to be changed. */
  readonly #walked: Twin[] = [];
  #kept = 0;
  #references = 0;
  readonly #changed: Twin[] = [];
  /** Takes what keywords record, which nothing reads. */
  readonly #scratch: { -readonly [Key in keyof SchemaNode]: SchemaNode[Key] };
  #current!: Twin;
  #depth = 0;

  constructor(
    private readonly old: Resource,
    private readonly next: Resource,
  ) {
    this.#scratch = derive(old.place);
    if (old.dialect !== next.dialect) return;
    const root = twinOf(old.value, next.value);
    this.#targets.set("#", root);
    this.unchecked = [];
    this.#addDefinitions(root, "$defs");
    this.#addDefinitions(root, "definitions");
    // The map grows while it is walked.
    for (const target of this.#targets.values()) this.#walk(target);
    this.areAllUnchanged = this.#changed.length + this.unchecked.length === 0;
    if (this.areAllUnchanged) return;
    for (const { holder, firstUser, definition } of this.#changed) {
      if (definition !== undefined) this.unchecked.push(definition);
      if (holder !== undefined) this.#change(holder);
      for (let user = firstUser; user !== undefined; user = user.nextUser) this.#change(user);
    }
    // The compiler reads the root in any case, since that is how it comes to check the definitions.
    this.#change(root);
    this.#walked.length = this.#kept;
    for (const twin of this.#walked) if (twin.holder?.isChanged) this.#offer(twin);
    for (const { target } of this.#changed) if (target) this.#offer(target);
  }

  subschema(value: unknown, _: SchemaNode, keyword: string, member?: Segment): SchemaNode {
    let held = (this.#current.next as Written)[keyword];
    if (member !== undefined) held = typeof member === "number" ? (held as unknown[])[member] : childAt(held, member);
    this.#walk(twinOf(value, held, this.#current));
    return this.#scratch;
  }

  refer(_: SchemaNode, keyword: string, reference: string): void {
    if (keyword !== "$ref" || !(reference === "#" || reference.startsWith("#/"))) {
      this.#change(this.#current);
      return;
    }
    let target = this.#targets.get(reference);
    if (target === undefined) {
      const [old, next] = [this.old, this.next].map((root) => {
        const [found] = root.find(decodeFragment(reference.slice(1)));
        return found?.resource === root ? found.value : undefined;
      });
      target = twinOf(old, next);
      this.#targets.set(reference, target);
    }
    this.#references++;
    this.#current.target = target;
    this.#current.nextUser = target.firstUser;
    target.firstUser = this.#current;
  }

  later(): void {}
  define(): void {}
  grow(): void {}
  asserts(): boolean {
    return false;
  }

  #offer(twin: Twin): void {
    if (twin.isChanged || twin.old === this.old.value || twin.next === this.next.value) return;
    this.unchanged.set(twin.old, twin).set(twin.next, twin);
  }

  #change(twin: Twin): void {
    if (!twin.isChanged) this.#changed.push(twin);
    twin.isChanged = true;
  }

  #walk(twin: Twin): void {
    const { old, next } = twin;
    if (typeof old === "boolean" && old === next) return;
    const outer = this.#current;
    const doubts = this.#references + this.#changed.length;
    this.#walked[this.#kept++] = twin;
    const kept = this.#kept;
    this.#current = twin;
    const isWithinLimits = ++this.#depth <= MAX_SCHEMA_DEPTH && ++this.size <= MAX_SUBSCHEMAS;
    try {
      const isSame = isWithinLimits && isPlainObject(old) && isPlainObject(next) && this.#haveSameKeywords(old, next);
      if (!isSame || (old["~refine"] ?? next["~refine"]) !== undefined) this.#change(twin);
    } catch (error) {
      if (!(error instanceof SchemaError)) throw error;
      this.#change(twin);
    }
    // Nothing can change a twin with no difference and no reference in it, so those within it are not outermost.
    if (doubts === this.#references + this.#changed.length && old !== this.old.value) this.#kept = kept;
    this.#depth--;
    this.#current = outer;
  }

  /** Walks all the subschemas, even after a difference. */
  #haveSameKeywords(old: Written, next: Written): boolean {
    const { keywords } = this.old.dialect;
    let isSame = true;
    for (const name in old) {
      const held = old[name];
      const twin = next[name];
      // Most keywords are prose or a plain type, which need no more than a look.
      if (typeof held === "string" && typeof twin === "string") {
        if (name === "description" || name === "title" || (name === "type" && held === twin && TYPE_BY_NAME.has(held)))
          continue;
      }
      const keyword = keywords.get(name);
      if (keyword === undefined) isSame &&= this.#isAnnotation(name, held) && this.#isAnnotation(name, twin);
      else isSame = (held === undefined ? twin === undefined : this.#isSame(keyword, name, held, twin, old)) && isSame;
    }
    for (const name in next) {
      if (old[name] === undefined && next[name] !== undefined)
        isSame &&= !keywords.has(name) && this.#isAnnotation(name, next[name]);
    }
    return isSame;
  }

  /** An id is none, since it changes what the references below it mean. */
  #isAnnotation(name: string, held: unknown): boolean {
    const { idKeyword } = this.old.dialect;
    if (typeof held === "object" || typeof held === "function") requireJson(held, this.#scratch, name, true);
    if (name !== idKeyword || typeof held !== "string") return held === undefined || !UNREAD_KEYWORDS.has(name);
    return held.startsWith("#") || (this.#current.old === this.old.value && this.#current.next === this.next.value);
  }

  /** A difference within a subschema reaches the current twin later, as it reaches every holder. */
  #isSame(keyword: Keyword, name: string, old: unknown, next: unknown, holder: Written): boolean {
    // The root's definitions count only where they are referred to.
    if (keyword === definitions && holder === this.old.value) return true;
    if (keyword === properties || keyword === definitions) {
      if (!isPlainObject(old) || !isPlainObject(next)) return false;
      const added = eachPair(old, next, (_, ours, theirs) => this.#walk(twinOf(ours, theirs, this.#current)));
      return added.length === 0;
    }
    // Once items have shifted, what is equal at the same index is so by chance.
    if (lengthOf(old) !== lengthOf(next)) return false;
    const scratch = this.#scratch;
    scratch.source = holder;
    scratch.types = ANY_TYPE;
    scratch.values = scratch.unevaluated = undefined;
    keyword.read(old, scratch, name, this);
    if (keyword.holds === undefined) return isSameValue(old, next, scratch, name);
    if (keyword.holds === "schemas") return true;
    const entries = Object.entries(old as Written);
    const hasSameList = ([key, list]: [string, unknown]): boolean =>
      !Array.isArray(list) ||
      (list.length === lengthOf(childAt(next, key)) && isSameValue(list, childAt(next, key), scratch, name));
    return isPlainObject(next) && entries.length === Object.keys(next).length && entries.every(hasSameList);
  }

  /** Makes targets of the root's definitions, which checks the unused ones too. */
  #addDefinitions(root: Twin, keyword: string): void {
    const listIn = (holder: unknown): Written => {
      const list = childAt(holder, keyword);
      if (isPlainObject(list)) return list;
      if (list !== undefined) this.#change(root);
      return {};
    };
    const added = eachPair(listIn(root.old), listIn(root.next), (name, old, next) => {
      const reference = appendPointer(`#/${keyword}`, name.includes("%") ? name.replaceAll("%", "%25") : name);
      this.#targets.set(reference, twinOf(old, next, undefined, name));
    });
    for (const name of added) this.unchecked?.push(name);
  }
}

/** Visits each member of `old` with its namesake in `next`, and gives the names that only `next` has. */
function eachPair(
  old: Written,
  next: Written,
  visit: (name: string, old: unknown, next: unknown) => void,
): readonly string[] {
  const others = Object.keys(next);
  let inStep = 0;
  for (const name of Object.keys(old)) {
    const isInStep = others[inStep] === name;
    if (isInStep) inStep++;
    visit(name, old[name], isInStep ? next[name] : getOwn(next, name));
  }
  return inStep === others.length ? NO_NAMES : others.filter((name) => !Object.hasOwn(old, name));
}

function lengthOf(value: unknown): number {
  return Array.isArray(value) ? value.length : -1;
}

function twinOf(old: unknown, next: unknown, holder?: Twin, definition?: string): Twin {
  return {
    old,
    next,
    holder,
    definition,
    target: undefined,
    firstUser: undefined,
    nextUser: undefined,
    isChanged: false,
    standIn: undefined,
  };
}

/** Where `old` is a list, `next` is one of the same length. */
function isSameValue(old: unknown, next: unknown, place: SchemaNode, keyword: string): boolean {
  if (typeof old !== "object" || old === null) return old === next;
  if (Array.isArray(old) && old.every((item, index) => item === (next as unknown[])[index])) return true;
  requireJson(next, place, keyword, false);
  return jsonEqual(old, next);
}
