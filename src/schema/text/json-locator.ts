import { Char } from "../../json/parse/char.js";
import { endOfString } from "../../json/parse/lossless.js";
import { parsePointer } from "../../json/pointer.js";
import type { Position } from "../location.js";
import { positionsIn } from "./tree.js";

// Setting this bit turns a square bracket into a curly one.
const CURLY = 0x20;

/** Space, a comma, a colon or a comment: what lies between keys and values. */
const FILLER = /[\s,:]+|\/\/[^\r\n]*|\/\*.*?\*\//sy;
/** Text up to a bracket, a comment or a string with escapes. It takes only so many strings, to spare the stack. */
const UNNESTED = /(?:[^"/[\]{}]*"[^"\\]*"){0,100}[^"/[\]{}]*/y;
const LITERAL = /[\w.+-]+/y;

/** Where a member starts, with its key, and where its value does. */
type Offsets = readonly [member: number, value: number];

/**
 * Finds pointers in a text that is known to be valid JSON or JSONC. At the first call it matches the brackets, and then
 * it reads only the containers on the way, since a report asks for few places.
 */
export function jsonLocator(text: string): (pointer: string) => Position {
  let positionAt: ((offset: number) => Position) | undefined;
  let ends: Map<number, number> | undefined;
  const containers = new Map<number, Map<string, Offsets>>();
  return (pointer) => {
    positionAt ??= positionsIn(text);
    ends ??= matchBrackets(text);
    let offsets: Offsets = [0, skipFiller(text, 0)];
    for (const segment of parsePointer(pointer) ?? []) {
      const [, start] = offsets;
      if (!ends.has(start)) break;
      const members = containers.get(start) ?? membersAt(text, start, ends);
      containers.set(start, members);
      if (!members.has(segment)) break;
      offsets = members.get(segment) as Offsets;
    }
    return positionAt(offsets[0]);
  };
}

/** For each opening bracket, its closing one. */
function matchBrackets(text: string): Map<number, number> {
  const ends = new Map<number, number>();
  const open: number[] = [];
  for (let index = 0; index < text.length; ) {
    UNNESTED.lastIndex = index;
    UNNESTED.test(text);
    index = UNNESTED.lastIndex;
    const code = text.charCodeAt(index);
    if (code === Char.Quote) index = endOfString(text, index);
    else if (code === Char.Slash) index = skipFiller(text, index);
    else if ((code | CURLY) === Char.OpenBrace) open.push(index++);
    else if (open.length > 0) ends.set(open.pop() as number, index++);
  }
  return ends;
}

function membersAt(text: string, start: number, ends: ReadonlyMap<number, number>): Map<string, Offsets> {
  const members = new Map<string, Offsets>();
  const end = ends.get(start) as number;
  for (let index = skipFiller(text, start + 1); index < end; index = skipFiller(text, afterValue(text, index, ends))) {
    const member = index;
    let key = String(members.size);
    if (text.charCodeAt(end) === Char.CloseBrace) {
      const afterKey = endOfString(text, index);
      key = JSON.parse(text.slice(index, afterKey));
      index = skipFiller(text, afterKey);
    }
    if (!members.has(key)) members.set(key, [member, index]);
  }
  return members;
}

function afterValue(text: string, start: number, ends: ReadonlyMap<number, number>): number {
  if (text.charCodeAt(start) === Char.Quote) return endOfString(text, start);
  LITERAL.lastIndex = start;
  return LITERAL.test(text) ? LITERAL.lastIndex : (ends.get(start) as number) + 1;
}

function skipFiller(text: string, from: number): number {
  let index = from;
  for (FILLER.lastIndex = from; FILLER.test(text); ) index = FILLER.lastIndex;
  return index;
}
