import { remembered } from "../../collections/once.js";
import { Char } from "../../json/parse/char.js";
import { parsePointer } from "../../json/pointer.js";
import type { TextPosition } from "../location.js";
import { ExactJsonReader } from "./json.js";

/** Text up to a bracket, a comment or a string with escapes. It takes only so many strings, to spare the stack. */
const UNNESTED = /(?:[^"/[\]{}]*"[^"\\]*"){0,100}[^"/[\]{}]*/y;

/** Where a member starts, with its key, and where its value does. */
type Offsets = readonly [member: number, value: number];

/**
 * Finds pointers in a text that has been read. A report asks for few places, so this matches the brackets once, and
 * then reads only the containers on the way.
 */
export class JsonLocator extends ExactJsonReader {
  /** For each opening bracket, the offset after its closing one. */
  readonly #ends = new Map<number, number>();
  readonly #containers = new Map<number, Map<string, Offsets>>();

  locate(pointer: string): TextPosition {
    if (this.#ends.size === 0) this.#matchBrackets();
    this.offset = 0;
    this.peek();
    let offsets: Offsets = [0, this.offset];
    for (const segment of parsePointer(pointer) ?? []) {
      const start = offsets[1];
      const found = this.#ends.has(start) && remembered(this.#containers, start, () => this.#at(start)).get(segment);
      if (!found) break;
      offsets = found;
    }
    return this.tree.position(offsets[0]);
  }

  #at(start: number): Map<string, Offsets> {
    const members = new Map<string, Offsets>();
    this.offset = start;
    this.members(this.text[start] === "{", (key, offset) => {
      this.peek();
      if (!members.has(String(key))) members.set(String(key), [offset, this.offset]);
      if (this.#ends.has(this.offset)) this.offset = this.#ends.get(this.offset) as number;
      else this.value();
    });
    return members;
  }

  #matchBrackets(): void {
    const open: number[] = [];
    for (this.offset = 0; this.skip(UNNESTED) && this.offset < this.text.length; ) {
      const code = this.text.charCodeAt(this.offset);
      if (code === Char.Quote) this.value();
      else if (code === Char.Slash) this.peek();
      else if (code === Char.OpenBrace || code === Char.OpenBracket) open.push(this.offset++);
      else if (code === Char.CloseBrace || code === Char.CloseBracket)
        this.#ends.set(open.pop() as number, ++this.offset);
    }
  }

  protected override number(): null {
    return null;
  }
}
