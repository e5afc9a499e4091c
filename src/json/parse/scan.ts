// The one reader of JSON that knows places, by the grammar of RFC 8259. It runs only where a place is wanted: the
// messages of `JSON.parse` differ between engines, and many name none.
import { excerpt } from "../excerpt.js";
import type { Segment } from "../pointer.js";
import { type ParseCode, type ParseFailure, parseFailure, placeIn, tooDeep } from "./failure.js";
import { isExact } from "./number.js";

const SPACE = /[ \t\n\r]*/y;
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const LITERAL = /true|false|null/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what a string may not hold.
const CHARACTERS = /[^"\\\0-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\dA-Fa-f]{4})/y;

/** A member of an object, or an item of an array, whose key is then its index. */
export interface LocatedMember<Value> {
  readonly key: string;
  readonly value: Value;
  /** Of the key, or of the item. */
  readonly offset: number;
}

/** Makes the value of a text from the leaves up. Inexact numbers and repeated keys are for it to judge. */
export interface JsonBuilder<Value> {
  /** Whether comments and trailing commas are allowed. */
  readonly isJsonc?: boolean;
  number(spelling: string, offset: number): Value;
  /** A string, `true`, `false` or `null`, as it is spelt. */
  scalar(spelling: string): Value;
  array(items: LocatedMember<Value>[]): Value;
  object(members: LocatedMember<Value>[]): Value;
}

export interface LocatedFailure extends ParseFailure {
  /** The message, without its place. */
  readonly problem: string;
  readonly offset: number;
}

export function readLocated<Value>(
  text: string,
  maxDepth: number,
  builder?: JsonBuilder<Value>,
): { readonly ok: true; readonly value: Value } | LocatedFailure {
  const scanner = new Scanner(text, maxDepth, builder);
  try {
    return { ok: true, value: scanner.whole() as Value };
  } catch (thrown) {
    if (thrown !== scanner.failure) throw thrown;
    return thrown as LocatedFailure;
  } finally {
    /^/.test(""); // The engine keeps the text of the last match alive, for `RegExp.input`.
  }
}

/** The first fault in a text: bad syntax, too much depth, or something that `JSON.parse` would lose. */
export function scan(text: string, maxDepth: number): ParseFailure | undefined {
  const read = readLocated(text, maxDepth);
  return read.ok ? undefined : { ok: false, code: read.code, path: read.path, message: read.message };
}

class Scanner<Value> {
  failure: LocatedFailure | undefined;
  #offset = 0;
  readonly #segments: Segment[] = [];

  constructor(
    private readonly text: string,
    private readonly maxDepth: number,
    private readonly builder: JsonBuilder<Value> | undefined,
  ) {}

  whole(): Value | undefined {
    const value = this.#value();
    return this.#peek() === undefined ? value : this.#expected("the end of the text");
  }

  #value(): Value | undefined {
    const { text, builder } = this;
    const next = this.#peek();
    const start = this.#offset;
    if (next === "{" || next === "[") return this.#container(next === "{" ? "}" : "]");
    if (next === '"') this.#string();
    else if (this.#skip(NUMBER)) return this.#number(text.slice(start, this.#offset), start);
    else if (!this.#skip(LITERAL)) this.#expected("a value");
    return builder?.scalar(text.slice(start, this.#offset));
  }

  #number(spelling: string, start: number): Value | undefined {
    if (this.builder !== undefined || isExact(spelling)) return this.builder?.number(spelling, start);
    const problem = `The number ${excerpt(spelling)} would change to ${Number(spelling)} as a double`;
    return this.#fail("inexact_number", problem, start);
  }

  #container(closer: "}" | "]"): Value | undefined {
    const { builder } = this;
    if (this.#segments.length >= this.maxDepth) this.#fail("too_deep", tooDeep(this.maxDepth));
    const members: LocatedMember<Value>[] = [];
    const keys = closer === "}" && builder === undefined ? new Set<Segment>() : undefined;
    this.#offset++;
    for (let index = 0; !((index === 0 || builder?.isJsonc) && this.#take(closer)); index++) {
      this.#peek();
      const offset = this.#offset;
      const key = closer === "}" ? this.#key() : index;
      this.#segments.push(key);
      if (keys !== undefined && keys.size === keys.add(key).size) {
        this.#fail("duplicate_key", `The key ${JSON.stringify(excerpt(String(key)))} is repeated`, offset);
      }
      if (closer === "}" && !this.#take(":")) this.#expected('":"');
      const value = this.#value() as Value;
      if (builder !== undefined) members.push({ key: String(key), value, offset });
      this.#segments.pop();
      if (this.#take(closer)) break;
      if (!this.#take(",")) this.#expected(`"," or "${closer}"`);
    }
    return closer === "}" ? builder?.object(members) : builder?.array(members);
  }

  #key(): string {
    const start = this.#offset;
    if (this.text[start] !== '"') this.#expected("a key in double quotes");
    this.#string();
    return JSON.parse(this.text.slice(start, this.#offset));
  }

  #string(): void {
    this.#offset++;
    do this.#skip(CHARACTERS);
    while (this.#skip(ESCAPE));
    const next = this.text[this.#offset];
    if (next === "\\") this.#fail("invalid_json", "This escape does not exist in JSON");
    if (next !== '"') this.#expected(next === undefined ? "a closing quote" : "a closing quote or an escape");
    this.#offset++;
  }

  #peek(): string | undefined {
    do if (this.text.charCodeAt(this.#offset) <= 32) this.#skip(SPACE);
    while (this.builder?.isJsonc && this.#skip(COMMENT));
    return this.text[this.#offset];
  }

  #take(character: string): boolean {
    const isNext = this.#peek() === character;
    if (isNext) this.#offset++;
    return isNext;
  }

  #skip(token: RegExp): boolean {
    token.lastIndex = this.#offset;
    const isNext = token.test(this.text);
    if (isNext) this.#offset = token.lastIndex;
    return isNext;
  }

  #expected(what: string): never {
    const next = this.text.codePointAt(this.#offset);
    const found = next === undefined ? "the text ends" : `found ${JSON.stringify(String.fromCodePoint(next))}`;
    return this.#fail("invalid_json", `Expected ${what}, but ${found}`);
  }

  #fail(code: ParseCode, problem: string, offset = this.#offset): never {
    const message = `${problem}, at ${placeIn(this.text, offset)}.`;
    this.failure = { ...parseFailure(code, this.#segments, message), problem, offset };
    throw this.failure;
  }
}
