// The one reader of JSON that knows places, by the grammar of RFC 8259. It runs only where a place is wanted: the
// messages of `JSON.parse` differ between engines, and many name none.
import { excerpt } from "../excerpt.js";
import type { Segment } from "../pointer.js";
import { type ParseCode, type ParseFailure, parseFailure, placeIn, tooDeep } from "./failure.js";
import { isExact } from "./number.js";

const SPACE = /[ \t\n\r]*/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const LITERAL = /true|false|null/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what a string may not hold.
const CHARACTERS = /[^"\\\0-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\dA-Fa-f]{4})/y;

/** The first fault in a text: bad syntax, too much depth, or something that `JSON.parse` would lose. */
export function scan(text: string, maxDepth: number): ParseFailure | undefined {
  try {
    new Scanner(text, maxDepth).whole();
    return undefined;
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    return thrown as ParseFailure;
  } finally {
    /^/.test(""); // The engine keeps the text of the last match alive, for `RegExp.input`.
  }
}

/** Checks a text, and makes nothing of it. A subclass may make values of its scalars, numbers and containers. */
export class Scanner {
  protected offset = 0;
  protected allowsTrailingComma = false;
  readonly #segments: Segment[] = [];

  constructor(
    protected readonly text: string,
    private readonly maxDepth: number,
  ) {}

  whole(): unknown {
    const value = this.value();
    return this.peek() === undefined ? value : this.#expected("the end of the text");
  }

  protected value(): unknown {
    const next = this.peek();
    const start = this.offset;
    if (next === "{" || next === "[") return this.container(next === "{");
    if (next === '"') this.#string();
    else if (this.skip(NUMBER)) return this.number(this.text.slice(start, this.offset), start);
    else if (!this.skip(LITERAL)) this.#expected("a value");
    return this.scalar(start);
  }

  /** Of the string, `true`, `false` or `null` that has just been read. */
  protected scalar(_start: number): unknown {
    return undefined;
  }

  protected number(spelling: string, start: number): unknown {
    if (isExact(spelling)) return undefined;
    return this.fail(
      "inexact_number",
      `The number ${excerpt(spelling)} would change to ${Number(spelling)} as a double`,
      start,
    );
  }

  protected container(isObject: boolean): unknown {
    const keys = new Set<Segment>();
    return this.members(isObject, (key, offset) => {
      if (isObject && keys.size === keys.add(key).size) {
        this.fail("duplicate_key", `The key ${JSON.stringify(excerpt(String(key)))} is repeated`, offset);
      }
      this.value();
    });
  }

  /** Goes through a container. `read` is told each key or index and its offset, and must read the value. */
  protected members(isObject: boolean, read: (key: Segment, offset: number) => void): void {
    const closer = isObject ? "}" : "]";
    if (this.#segments.length >= this.maxDepth) this.fail("too_deep", tooDeep(this.maxDepth));
    this.offset++;
    for (let index = 0; !((index === 0 || this.allowsTrailingComma) && this.#take(closer)); index++) {
      this.peek();
      const { offset } = this;
      const key = isObject ? this.#key() : index;
      this.#segments.push(key);
      if (isObject && !this.#take(":")) this.#expected('":"');
      read(key, offset);
      this.#segments.pop();
      if (this.#take(closer)) break;
      if (!this.#take(",")) this.#expected(`"," or "${closer}"`);
    }
  }

  #key(): string {
    const start = this.offset;
    if (this.text[start] !== '"') this.#expected("a key in double quotes");
    this.#string();
    return JSON.parse(this.text.slice(start, this.offset));
  }

  #string(): void {
    this.offset++;
    do this.skip(CHARACTERS);
    while (this.skip(ESCAPE));
    const next = this.text[this.offset];
    if (next === "\\") this.fail("invalid_json", "This escape does not exist in JSON");
    if (next !== '"') this.#expected(next === undefined ? "a closing quote" : "a closing quote or an escape");
    this.offset++;
  }

  /** The next character that is no space. */
  protected peek(): string | undefined {
    if (this.text.charCodeAt(this.offset) <= 32) this.skip(SPACE);
    return this.text[this.offset];
  }

  #take(character: string): boolean {
    const isNext = this.peek() === character;
    if (isNext) this.offset++;
    return isNext;
  }

  protected skip(token: RegExp): boolean {
    token.lastIndex = this.offset;
    const isNext = token.test(this.text);
    if (isNext) this.offset = token.lastIndex;
    return isNext;
  }

  #expected(what: string): never {
    const next = this.text.codePointAt(this.offset);
    const found = next === undefined ? "the text ends" : `found ${JSON.stringify(String.fromCodePoint(next))}`;
    return this.fail("invalid_json", `Expected ${what}, but ${found}`);
  }

  protected fail(code: ParseCode, problem: string, offset = this.offset): never {
    throw parseFailure(code, this.#segments, `${problem}, at ${placeIn(this.text, offset)}.`);
  }
}
