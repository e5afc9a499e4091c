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
    const member = new Members(json, start);
    while (member.next() && !member.isNamed(name));
    start = member.start;
    if (value === undefined || member.index + 1 < Object.keys(value).length) end = endOfValue(json, start);
    else for (end--; isSpace(json[end - 1]); ) end--;
    value = value?.[name] as typeof value;
  }
  return { start, end };
}

/** A name on the way along one of the paths that an object has twice. */
export function repeatedOn(json: Buffer, paths: readonly Path[], holder = 0, depth = 0): string | undefined {
  const onward = paths.filter(({ length }) => length > depth);
  const seen: string[] = [];
  for (const member = new Members(json, holder); onward.length > 0 && member.next(); ) {
    const through = onward.filter((path) => member.isNamed(path[depth] as string));
    const name = through[0]?.[depth];
    if (name === undefined) continue;
    const repeated = seen.includes(name) ? name : repeatedOn(json, through, member.start, depth + 1);
    if (repeated !== undefined) return repeated;
    seen.push(name);
  }
  return undefined;
}

/** Steps through the members or the items of the value that starts at `holder`. Any other value has none. */
class Members {
  index = -1;
  /** Where the member's value starts. */
  start = 0;
  private key = 0;
  private keyEnd = 0;

  constructor(
    private readonly json: Buffer,
    private readonly holder: number,
  ) {}

  next(): boolean {
    const { json, holder } = this;
    // The bracket that opens the holder, or else what follows the last value.
    const before = this.index++ < 0 ? holder : skipSpace(json, endOfValue(json, this.start));
    if (json[before] !== Char.Comma && !isOpener(json[before])) return false;
    this.start = skipSpace(json, before + 1);
    if (isCloser(json[this.start])) return false;
    if (json[holder] === Char.OpenBrace) {
      this.key = this.start + 1;
      this.keyEnd = endOfString(json, this.start) - 1;
      this.start = skipSpace(json, skipSpace(json, this.keyEnd + 1) + 1);
    }
    return true;
  }

  isNamed(name: string): boolean {
    const { json, key, keyEnd } = this;
    if (json[this.holder] !== Char.OpenBrace) return String(this.index) === name;
    for (let at = key; at < keyEnd; at++) {
      const byte = json[at] as number;
      if (byte === Char.Backslash || byte > 0x7f)
        return JSON.parse(json.toString("utf8", key - 1, keyEnd + 1)) === name;
      if (byte !== name.charCodeAt(at - key)) return false;
    }
    return keyEnd - key === name.length;
  }
}

function endOfValue(json: Buffer, start: number): number {
  if (json[start] === Char.Quote) return endOfString(json, start);
  let at = start;
  for (let depth = 0; at < json.length; ) {
    const byte = json[at];
    if (depth === 0 && (isCloser(byte) || byte === Char.Comma || isSpace(byte))) break;
    at = byte === Char.Quote ? endOfString(json, at) : at + 1;
    if (isCloser(byte)) depth--;
    else if (isOpener(byte)) depth++;
  }
  return at;
}

function endOfString(json: Buffer, quote: number): number {
  const { length } = json;
  let at = quote + 1;
  for (let byte = json[at]; byte !== Char.Quote && at < length; byte = json[at]) at += byte === Char.Backslash ? 2 : 1;
  return at + 1;
}

const isOpener = (byte: number | undefined): boolean => byte === Char.OpenBrace || byte === Char.OpenBracket;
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
