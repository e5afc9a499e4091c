import type { ExactValue } from "../../json/value.js";
import { SchemaError } from "../error.js";
import { LocatedTree, type Member } from "./tree.js";
import { plainValue, readYamlEntry } from "./yaml.js";

// Nearly every line of a real YAML file is a key or a dash, and then a simple value. Regular expressions read those
// several times as fast as the library does before it is warm. The library still gets every other entry, and the whole
// file wherever this reader is in doubt or finds a fault.

const UNUSUAL_CHARACTER = /[^\t\n -~\xa0-\u2027\u202a-\ufefe\uff00-\ufffd]/;
const DEEPEST = 100;

const PLAIN =
  /(?!\.\.\.|<<)(?:[^-?:,[\]{}#&*!|>'"%@` \t\n]|-(?=\w))[^: \t\n]*(?:(?::(?![ \t\n])| +(?=[^#: \t\n]))[^: \t\n]*)*/;
const QUOTED = /"([^"\\\n]*)"|'([^'\n]*)'/;
const SCALAR = `(?:${QUOTED.source}|(${PLAIN.source}))`;
const ITEM = String.raw`(?:${QUOTED.source}|(\w[-./\w]*))`;
/** The end of a line. */
const END = String.raw`(?= *\n| +#)`;

const KEY = new RegExp(String.raw`${SCALAR}:(?=[ \n])`, "y");
const DASH = /-(?=[ \n])/y;
const VALUE = new RegExp(` +${SCALAR}${END}`, "y");
const LIST = new RegExp(String.raw` +\[ *(?:${ITEM}(?:, *${ITEM})* *)?\]${END}`, "y");
const ITEMS = new RegExp(ITEM, "g");
const LITERAL = / +\|(-?)\n(?=( +)[^ \t\n])/y;
const SPACES = / +/y;
/** The rest of a line, blank lines and comments, and the indentation of what follows. */
const GAP = /(?:(?<![^\n])|(?: +#.*| *)\n)(?: *(?:#.*)?\n)*( *)/y;

/** Reads a file that is one block mapping or list, with no aliases. Gives nothing for any other, and for a faulty one. */
export function readYamlLines(text: string, file: string): LocatedTree | undefined {
  // A line break in a value is always read as LF, and no line or column moves.
  const tree = new LocatedTree(text.replaceAll("\r\n", "\n"), file);
  if (UNUSUAL_CHARACTER.test(tree.text) || !tree.text.isWellFormed()) return undefined;
  try {
    return Object.assign(tree, { value: new LineReader(tree).read() });
  } catch (error) {
    // A regular expression runs out of stack on a line of millions of words.
    if (error instanceof SchemaError || error instanceof RangeError) return undefined;
    throw error;
  }
}

class LineReader {
  readonly #text: string;
  #offset = 0;
  /** Of the entry at the offset, or -1 at the end of the text. */
  #column = 0;
  readonly #patterns = new Map<string, RegExp>();

  constructor(private readonly tree: LocatedTree) {
    this.#text = tree.text.endsWith("\n") ? tree.text : `${tree.text}\n`;
  }

  read(): ExactValue {
    this.#take(/(?:(?:#.*)?\n)*---(?=\n)/y);
    this.#takeGap();
    const value = this.#block(1);
    return this.#column < 0 ? value : this.#giveUp();
  }

  #block(depth: number): ExactValue {
    const indent = this.#column;
    const isList = this.#sees(DASH);
    const members: Member[] = [];
    if (indent < 0 || depth > DEEPEST) this.#giveUp();
    while (this.#column === indent && this.#sees(DASH) === isList) {
      const start = this.#offset;
      const member = isList ? this.#item(String(members.length), indent, depth) : this.#member(indent, depth);
      members.push(member && this.#column <= indent ? member : this.#unusual(start, indent, depth, members.length));
    }
    if (this.#column > indent) this.#giveUp();
    return isList ? this.tree.array(members) : this.tree.object(members);
  }

  #member(indent: number, depth: number): Member | undefined {
    const offset = this.#offset;
    const name = this.#take(KEY) ?? this.#giveUp();
    const key = (name[1] ?? name[2] ?? name[3]) as string;
    let value = this.#takeGap() ? this.#below(indent, depth) : this.#inline();
    if (value === undefined) value = this.#literal(indent);
    return value === undefined ? undefined : { key, value, offset };
  }

  /** A list may stand as far left as its key. */
  #below(indent: number, depth: number): ExactValue {
    const isBlock = this.#sees(DASH) ? this.#column >= indent : this.#column > indent && this.#sees(KEY);
    return isBlock ? this.#block(depth + 1) : null;
  }

  #item(key: string, indent: number, depth: number): Member | undefined {
    const afterDash = ++this.#offset;
    const spaces = this.#take(SPACES)?.[0].length ?? 0;
    const offset = this.#offset;
    const isBlock = this.#sees(KEY) || this.#sees(DASH);
    if (isBlock) this.#column = indent + 1 + spaces;
    else this.#offset = afterDash;
    const value = isBlock ? this.#block(depth + 1) : this.#inline();
    return value === undefined ? undefined : { key, value, offset };
  }

  /** A scalar or a list of scalars that ends its line. */
  #inline(): ExactValue | undefined {
    const scalar = this.#take(VALUE);
    const list = scalar ? undefined : this.#take(LIST);
    if (!scalar && !list) return undefined;
    this.#takeGap();
    if (!list) return this.#scalar(scalar as RegExpExecArray);
    const items = [...list[0].matchAll(ITEMS)];
    return this.tree.array(
      items.map((item, index) => ({ key: String(index), value: this.#scalar(item), offset: list.index + item.index })),
    );
  }

  #scalar(match: RegExpExecArray): ExactValue {
    return match[1] ?? match[2] ?? plainValue(match[3] as string, this.tree, 0);
  }

  #literal(indent: number): string | undefined {
    const header = this.#take(LITERAL);
    const length = header?.[2]?.length ?? 0;
    const lines = length > indent && this.#take(this.#pattern(`(?:(?: {0,${length}}\n)* {${length}}.+\n)+`, "y"));
    if (!lines) return undefined;
    this.#takeGap();
    const value = lines[0].replace(this.#pattern(`^ {1,${length}}`, "gm"), "");
    return header?.[1] ? value.slice(0, -1) : value;
  }

  /** Hands the library an entry's line, and those that are indented further or close its brackets. */
  #unusual(start: number, indent: number, depth: number, index: number): Member {
    this.#offset = start;
    const isItem = this.#sees(DASH);
    this.#take(this.#pattern(`.*\n(?: {${indent}}[ \\]}].*\n| *\n)*`, "y"));
    const text = " ".repeat(indent) + this.tree.text.slice(start, this.#offset);
    const member = readYamlEntry(this.tree, text, start - indent, depth) ?? this.#giveUp();
    this.#takeGap();
    return isItem ? { ...member, key: String(index) } : member;
  }

  /** Moves to the next entry, if nothing more stands on this line. */
  #takeGap(): boolean {
    const gap = this.#take(GAP)?.[1];
    if (gap !== undefined) this.#column = this.#offset < this.#text.length ? gap.length : -1;
    return gap !== undefined;
  }

  #sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#offset;
    return pattern.test(this.#text);
  }

  #take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.#offset;
    const match = pattern.exec(this.#text) ?? undefined;
    if (match) this.#offset = pattern.lastIndex;
    return match;
  }

  #pattern(source: string, flags: string): RegExp {
    if (!this.#patterns.has(source)) this.#patterns.set(source, new RegExp(source, flags));
    return this.#patterns.get(source) as RegExp;
  }

  #giveUp(): never {
    throw this.tree.error(0, "this needs the library");
  }
}
