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

/**
 * Finds the first fault in a text, and its place, by the grammar of RFC 8259. It runs only once a text is thought to
 * have one: the messages of `JSON.parse` differ between engines, and many name no place.
 */
export function scan(text: string, maxDepth: number): ParseFailure | undefined {
  const scanner = new Scanner(text, maxDepth);
  const fault = scanner.value() ?? scanner.end();
  SPACE.lastIndex = 0;
  SPACE.test(""); // The engine keeps the text of the last match alive, for `RegExp.input`.
  return fault;
}

class Scanner {
  #offset = 0;
  readonly #segments: Segment[] = [];

  constructor(
    private readonly text: string,
    private readonly maxDepth: number,
  ) {}

  value(): ParseFailure | undefined {
    const next = this.#peek();
    if (next === '"') return this.#string();
    if (next === "{" || next === "[") return this.#container(next === "{" ? new Set() : undefined);
    const start = this.#offset;
    if (!this.#skip(NUMBER)) return this.#skip(LITERAL) ? undefined : this.#expected("a value");
    const spelling = this.text.slice(start, this.#offset);
    if (isExact(spelling)) return undefined;
    const problem = `The number ${excerpt(spelling)} would change to ${Number(spelling)} as a double`;
    return this.#fault("inexact_number", problem, start);
  }

  end(): ParseFailure | undefined {
    return this.#peek() === undefined ? undefined : this.#expected("the end of the text");
  }

  /** An object, which has `keys`, or an array. */
  #container(keys: Set<string> | undefined): ParseFailure | undefined {
    if (this.#segments.length >= this.maxDepth) return this.#fault("too_deep", tooDeep(this.maxDepth));
    const closer = keys === undefined ? "]" : "}";
    this.#offset++;
    if (this.#take(closer)) return undefined;
    for (let index = 0; ; index++) {
      if (keys === undefined) this.#segments.push(index);
      const fault = (keys && this.#key(keys)) ?? this.value();
      if (fault !== undefined) return fault;
      this.#segments.pop();
      if (this.#take(closer)) return undefined;
      if (!this.#take(",")) return this.#expected(`"," or "${closer}"`);
    }
  }

  #key(keys: Set<string>): ParseFailure | undefined {
    if (this.#peek() !== '"') return this.#expected("a key in double quotes");
    const start = this.#offset;
    const fault = this.#string();
    if (fault !== undefined) return fault;
    const key: string = JSON.parse(this.text.slice(start, this.#offset));
    this.#segments.push(key);
    if (keys.has(key))
      return this.#fault("duplicate_key", `The key ${JSON.stringify(excerpt(key))} is repeated`, start);
    keys.add(key);
    return this.#take(":") ? undefined : this.#expected('":"');
  }

  #string(): ParseFailure | undefined {
    this.#offset++;
    do this.#skip(CHARACTERS);
    while (this.#skip(ESCAPE));
    const next = this.text[this.#offset];
    if (next === "\\") return this.#fault("invalid_json", "This escape does not exist in JSON");
    if (next !== '"') return this.#expected(next === undefined ? "a closing quote" : "a closing quote or an escape");
    this.#offset++;
    return undefined;
  }

  #peek(): string | undefined {
    if (this.text.charCodeAt(this.#offset) <= 32) this.#skip(SPACE);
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

  #expected(what: string): ParseFailure {
    const next = this.text.codePointAt(this.#offset);
    const found = next === undefined ? "the text ends" : `found ${JSON.stringify(String.fromCodePoint(next))}`;
    return this.#fault("invalid_json", `Expected ${what}, but ${found}`);
  }

  #fault(code: ParseCode, problem: string, offset = this.#offset): ParseFailure {
    return parseFailure(code, this.#segments, `${problem}, at ${placeIn(this.text, offset)}.`);
  }
}
