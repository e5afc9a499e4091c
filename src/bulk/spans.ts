// Finds values in the bytes of well-formed JSON, so that one can be replaced while all else stays as it was written.
import { Char } from "../json/parse/char.js";
import { isSpace, skipSpace } from "./input/scanner.js";

export type Path = readonly string[];

export interface Span {
  start: number;
  end: number;
}

/**
 * The path must lead somewhere. `parsed`, for JSON that repeats no key, spares reading a last member, which a payload
 * usually is.
 */
export function spanAt(json: Buffer, path: Path, parsed?: unknown): Span {
  let start = 0;
  let end = json.length;
  let value = parsed as Record<string, unknown> | undefined;
  for (const name of path) {
    const member = memberOf(json, start, name) as Member;
    start = member.start;
    if (value === undefined || member.index + 1 < Object.keys(value).length) end = endOfValue(json, start);
    else for (end--; isSpace(json[end - 1]); ) end--;
    value = value?.[name] as typeof value;
  }
  return { start, end };
}

/** The name on the way along a path that an object has twice. */
export function repeatedOn(json: Buffer, path: Path): string | undefined {
  let start = 0;
  for (const name of path) {
    const member = memberOf(json, start, name);
    if (member === undefined) return undefined;
    if (memberOf(json, start, name, member.index + 1) !== undefined) return name;
    start = member.start;
  }
  return undefined;
}

interface Member {
  index: number;
  /** Of its value. */
  start: number;
}

/** The first member or item of this name, from the index `first` on, of the value that starts at `holder`. */
function memberOf(json: Buffer, holder: number, name: string, first = 0): Member | undefined {
  const isObject = json[holder] === Char.OpenBrace;
  if (!isObject && json[holder] !== Char.OpenBracket) return undefined;
  let start = skipSpace(json, holder + 1);
  for (let index = 0; !isCloser(json[start]); index++) {
    const key = start;
    const keyEnd = isObject ? endOfString(json, key) : key;
    if (isObject) start = skipSpace(json, skipSpace(json, keyEnd) + 1);
    if (index >= first && (isObject ? spells(json, key, keyEnd, name) : String(index) === name))
      return { index, start };
    start = skipSpace(json, endOfValue(json, start));
    if (json[start] === Char.Comma) start = skipSpace(json, start + 1);
  }
  return undefined;
}

function spells(json: Buffer, start: number, end: number, name: string): boolean {
  for (let at = start + 1; at < end - 1; at++) {
    const byte = json[at] as number;
    if (byte === Char.Backslash || byte > 0x7f) return JSON.parse(json.toString("utf8", start, end)) === name;
    if (byte !== name.charCodeAt(at - start - 1)) return false;
  }
  return end - start - 2 === name.length;
}

function endOfValue(json: Buffer, start: number): number {
  let at = start;
  for (let depth = 0; at < json.length; ) {
    const byte = json[at];
    if (depth === 0 && (isCloser(byte) || byte === Char.Comma || isSpace(byte))) break;
    at = byte === Char.Quote ? endOfString(json, at) : at + 1;
    if (isCloser(byte)) depth--;
    else if (byte === Char.OpenBrace || byte === Char.OpenBracket) depth++;
  }
  return at;
}

function endOfString(json: Buffer, quote: number): number {
  let at = quote + 1;
  while (at < json.length && json[at] !== Char.Quote) at += json[at] === Char.Backslash ? 2 : 1;
  return at + 1;
}

const isCloser = (byte: number | undefined): boolean => byte === Char.CloseBrace || byte === Char.CloseBracket;

/** A copy without the space between tokens. */
export function compact(json: Buffer): Buffer {
  const copy = Buffer.allocUnsafe(json.length);
  let length = 0;
  for (let at = 0; at < json.length; at = skipSpace(json, at)) {
    const end = json[at] === Char.Quote ? endOfString(json, at) : at + 1;
    while (at < end) copy[length++] = json[at++] as number;
  }
  return copy.subarray(0, length);
}

/** The spaces and tabs from an offset on. */
export function indentAt(json: Buffer, start: number): string {
  let end = start;
  while (json[end] === Char.Space || json[end] === Char.Tab) end++;
  return json.toString("latin1", start, end);
}
