import { Char } from "../../json/parse/char.js";
import { parsePointer } from "../../json/pointer.js";
import type { Position } from "../location.js";
import { positionsIn } from "./tree.js";

// Setting this bit turns a square bracket into a curly one.
const CURLY = 0x20;

/** Space, a comma, a colon or a comment: what lies between keys and values. */
const FILLER = /[\s,:]+|\/\/[^\r\n]*|\/\*.*?\*\//sy;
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
  const marks = /["/[\]{}]/g;
  while (marks.test(text)) {
    const index = marks.lastIndex - 1;
    const code = text.charCodeAt(index);
    if (code === Char.Quote) marks.lastIndex = afterString(text, index);
    else if (code === Char.Slash) marks.lastIndex = skipFiller(text, index);
    else if ((code | CURLY) === Char.OpenBrace) open.push(index);
    else ends.set(open.pop() as number, index);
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
      const afterKey = afterString(text, index);
      key = JSON.parse(text.slice(index, afterKey));
      index = skipFiller(text, afterKey);
    }
    if (!members.has(key)) members.set(key, [member, index]);
  }
  return members;
}

function afterValue(text: string, start: number, ends: ReadonlyMap<number, number>): number {
  if (text.charCodeAt(start) === Char.Quote) return afterString(text, start);
  LITERAL.lastIndex = start;
  return LITERAL.test(text) ? LITERAL.lastIndex : (ends.get(start) as number) + 1;
}

function afterString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); ; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text.charCodeAt(before) === Char.Backslash) before--;
    if ((end - before) % 2 === 1) return end + 1;
  }
}

function skipFiller(text: string, from: number): number {
  let index = from;
  for (FILLER.lastIndex = from; FILLER.test(text); ) index = FILLER.lastIndex;
  return index;
}
