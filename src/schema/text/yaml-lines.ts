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
/** The rest of a line, blank lines and comments, and the indentation of what follows. */
const GAP = /(?:(?<![^\n])|(?: +#.*| *)\n)(?: *(?:#.*)?\n)*( *)/y;

/** A key, with its scalar if it has one, and the gap after them if that is all of the line. */
const MEMBER = new RegExp(String.raw`${SCALAR}:(?=[ \n])(?:(?: +${SCALAR})?${GAP.source})?`, "y");
const VALUE = new RegExp(`${SCALAR}${GAP.source}`, "y");
const LIST = new RegExp(String.raw` *\[ *(?:${ITEM}(?:, *${ITEM})* *)?\]`, "y");
const ITEMS = new RegExp(ITEM, "g");
const LITERAL = / +\|(-?)\n(?=( +)[^ \t\n])/y;
const DASH = /- */y;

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
    const isList = this.#isAtDash();
    const members: Member[] = [];
    if (indent < 0 || depth > DEEPEST) this.#giveUp();
    while (this.#column === indent && this.#isAtDash() === isList) {
      const start = this.#offset;
      const member = isList ? this.#item(String(members.length), indent, depth) : this.#member(indent, depth);
      members.push(member && this.#column <= indent ? member : this.#unusual(start, indent, depth, members.length));
    }
    if (this.#column > indent) this.#giveUp();
    return isList ? this.tree.array(members) : this.tree.object(members);
  }

  #member(indent: number, depth: number): Member | undefined {
    const offset = this.#offset;
    const line = this.#take(MEMBER) ?? this.#giveUp();
    const key = (line[1] ?? line[2] ?? line[3]) as string;
    let value: ExactValue | undefined;
    if (!this.#indentBy(line[7])) value = this.#literal(indent) ?? this.#list();
    else if ((line[4] ?? line[5] ?? line[6]) !== undefined) value = this.#scalar(line, 4);
    // A list may stand as far left as its key.
    else if (this.#isAtDash() ? this.#column >= indent : this.#column > indent && this.#isAtKey())
      value = this.#block(depth + 1);
    else value = null;
    return value === undefined ? undefined : { key, value, offset };
  }

  #item(key: string, indent: number, depth: number): Member | undefined {
    const column = indent + (this.#take(DASH) as RegExpExecArray)[0].length;
    const offset = this.#offset;
    if (this.#isAtKey() || this.#isAtDash()) {
      this.#column = column;
      return { key, value: this.#block(depth + 1), offset };
    }
    const line = this.#take(VALUE);
    const value = line && this.#indentBy(line[4]) ? this.#scalar(line, 1) : this.#list();
    return value === undefined ? undefined : { key, value, offset };
  }

  /** The scalar in three groups of a match: in double quotes, in single quotes, or plain. */
  #scalar(match: RegExpExecArray, group: number): ExactValue {
    return match[group] ?? match[group + 1] ?? plainValue(match[group + 2] as string, this.tree, 0);
  }

  /** A list of scalars in brackets, on one line. */
  #list(): ExactValue | undefined {
    const list = this.#take(LIST);
    if (!list || !this.#takeGap()) return undefined;
    const items = [...list[0].matchAll(ITEMS)];
    return this.tree.array(
      items.map((item, index) => ({
        key: String(index),
        value: this.#scalar(item, 1),
        offset: list.index + item.index,
      })),
    );
  }

  #literal(indent: number): string | undefined {
    const header = this.#take(LITERAL);
    if (!header) return undefined;
    const { length } = header[2] as string;
    const lines = length > indent && this.#take(this.#pattern(`(?:(?: {0,${length}}\n)* {${length}}.+\n)+`, "y"));
    if (!lines) this.#giveUp();
    this.#takeGap();
    const value = lines[0].replace(this.#pattern(`^ {1,${length}}`, "gm"), "");
    return header[1] ? value.slice(0, -1) : value;
  }

  /** Hands the library an entry's line, and those that are indented further or close its brackets. */
  #unusual(start: number, indent: number, depth: number, index: number): Member {
    this.#offset = start;
    const isItem = this.#isAtDash();
    this.#take(this.#pattern(`.*\n(?: {${indent}}[ \\]}].*\n| *\n)*`, "y"));
    const text = " ".repeat(indent) + this.tree.text.slice(start, this.#offset);
    const member = readYamlEntry(this.tree, text, start - indent, depth) ?? this.#giveUp();
    this.#takeGap();
    return isItem ? { ...member, key: String(index) } : member;
  }

  /** Moves to the next entry, if nothing more stands on this line. */
  #takeGap(): boolean {
    return this.#indentBy(this.#take(GAP)?.[1]);
  }

  #indentBy(spaces: string | undefined): boolean {
    if (spaces !== undefined) this.#column = this.#offset < this.#text.length ? spaces.length : -1;
    return spaces !== undefined;
  }

  #isAtDash(): boolean {
    return this.#text[this.#offset] === "-" && " \n".includes(this.#text[this.#offset + 1] as string);
  }

  #isAtKey(): boolean {
    MEMBER.lastIndex = this.#offset;
    return MEMBER.test(this.#text);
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
