import { endOfString } from "../json/parse/lossless.js";
import { CLOSE_ARRAY, CLOSE_OBJECT, COMMA, isSpace, OPEN_ARRAY, OPEN_OBJECT, QUOTE } from "./input/scanner.js";

/** Where a value stands in a text. */
export interface Span {
  start: number;
  end: number;
}

/** A text with new values for some of its spans, which are in order. */
export interface Edited {
  text: string;
  edits: (Span & { value: unknown })[];
}

/** The pointers to look for, merged where they begin alike. `slots` are the numbers of those that end here. */
interface Branch {
  slots: number[];
  name: string;
  children: Branch[];
}

/**
 * Finds a fixed set of pointers in JSON texts, in one pass, so that a value can be replaced while every other
 * character stays as it was written. The texts must be well-formed.
 */
export class SpanFinder {
  private readonly root: Branch = { slots: [], name: "", children: [] };

  constructor(pointers: readonly (readonly string[] | undefined)[]) {
    for (const [slot, segments] of pointers.entries()) {
      let branch = this.root;
      for (const segment of segments ?? []) {
        const child = childNamed(branch, segment) ?? { slots: [], name: segment, children: [] };
        if (!branch.children.includes(child)) branch.children.push(child);
        branch = child;
      }
      if (segments !== undefined) branch.slots.push(slot);
    }
  }

  /**
   * The span of each pointer that leads somewhere, or the name on the way to one that an object has twice.
   * `parsed`, for a text that repeats no key, spares reading a last member, which a payload usually is.
   */
  find(text: string, parsed?: unknown): (Span | undefined)[] | { repeated: string } {
    const found: Found = { spans: [], seen: [], repeated: undefined, firstEscape: text.indexOf("\\") };
    visit(text, 0, this.root, found, { end: text.length, value: parsed });
    return found.repeated === undefined ? found.spans : { repeated: found.repeated };
  }
}

interface Found {
  spans: (Span | undefined)[];
  seen: Branch[];
  repeated: string | undefined;
  /** Of the text, or -1. */
  firstEscape: number;
}

/** What is known of a value before it is read. */
interface Known {
  end: number;
  value: unknown;
}

/** Returns the end of the value that starts at `start`. */
function visit(text: string, start: number, branch: Branch, found: Found, known?: Known): number {
  const opener = text.charCodeAt(start);
  const enters = branch.children.length > 0 && (opener === OPEN_OBJECT || opener === OPEN_ARRAY);
  const end = enters ? visitChildren(text, start, branch, found, known) : (known?.end ?? endOfValue(text, start));
  for (const slot of branch.slots) found.spans[slot] = { start, end };
  return end;
}

function visitChildren(text: string, start: number, branch: Branch, found: Found, known?: Known): number {
  const closer = text.charCodeAt(start) === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY;
  const last = known?.value ? Object.keys(known.value).length - 1 : -1;
  let offset = skipSpace(text, start + 1);
  for (let index = 0; text.charCodeAt(offset) !== closer; index++) {
    let child: Branch | undefined;
    if (closer === CLOSE_ARRAY) child = childNamed(branch, String(index));
    else {
      const end = endOfString(text, offset);
      const mayEscape = found.firstEscape >= 0 && found.firstEscape < end && text.slice(offset, end).includes("\\");
      child = mayEscape
        ? childNamed(branch, JSON.parse(text.slice(offset, end)))
        : childNamed(branch, text, offset + 1, end - 1);
      offset = skipSpace(text, skipSpace(text, end) + 1);
    }
    if (child === undefined) offset = endOfValue(text, offset);
    else {
      const { name } = child;
      if (found.seen.includes(child)) found.repeated = name;
      else found.seen.push(child);
      offset = visit(text, offset, child, found, known && index === last ? lastMember(text, known, name) : undefined);
    }
    offset = skipSpace(text, offset);
    if (text.charCodeAt(offset) === COMMA) offset = skipSpace(text, offset + 1);
  }
  return offset + 1;
}

/** The child whose name is this part of a text, which is not cut out: most keys are told apart by their length. */
function childNamed({ children }: Branch, text: string, start = 0, end = text.length): Branch | undefined {
  for (const child of children)
    if (child.name.length === end - start && text.startsWith(child.name, start)) return child;
  return undefined;
}

function lastMember(text: string, holder: Known, name: string): Known {
  let end = holder.end - 1;
  while (isSpace(text.charCodeAt(end - 1))) end--;
  return { end, value: (holder.value as Record<string, unknown>)[name] };
}

function endOfValue(text: string, start: number): number {
  if (text.charCodeAt(start) === QUOTE) return endOfString(text, start);
  let offset = start;
  for (let depth = 0; offset < text.length; ) {
    const code = text.charCodeAt(offset);
    const closes = code === CLOSE_OBJECT || code === CLOSE_ARRAY;
    if (depth === 0 && (closes || code === COMMA || isSpace(code))) break;
    offset = code === QUOTE ? endOfString(text, offset) : offset + 1;
    if (closes) depth--;
    else if (code === OPEN_OBJECT || code === OPEN_ARRAY) depth++;
  }
  return offset;
}

function skipSpace(text: string, from: number): number {
  let offset = from;
  while (isSpace(text.charCodeAt(offset))) offset++;
  return offset;
}

/** A well-formed JSON text without the space between its tokens. */
export function compact(text: string): string {
  const space = /[ \t\r\n]+/g;
  let result = "";
  let offset = 0;
  for (let quote = text.indexOf('"'); quote >= 0; quote = text.indexOf('"', offset)) {
    result += text.slice(offset, quote).replace(space, "");
    offset = endOfString(text, quote);
    result += text.slice(quote, offset);
  }
  return result + text.slice(offset).replace(space, "");
}
