import { parsePointer } from "../../json/pointer.js";
import type { Position } from "../document.js";

interface Place extends Position {
  members?: Map<string, Place>;
}

/** A string, a line break, a bracket or comma, or a number or literal. A lazy string needs no stack for its escapes. */
const TOKEN = /".*?(?<!\\)(?:\\\\)*"|\r\n?|[\n{}[\],]|[^\s:{}[\],]+/gs;

/** Finds places in text that is known to be valid JSON, in one pass at the first look-up, with no parser to load. */
export function jsonLocator(text: string): (pointer: string) => Position {
  let root: Place | undefined;
  return (pointer) => {
    root ??= placesIn(text);
    let place = root;
    for (const segment of parsePointer(pointer) ?? []) {
      const member = place.members?.get(segment);
      if (!member) break;
      place = member;
    }
    return { line: place.line, column: place.column };
  };
}

function placesIn(text: string): Place {
  const root: Place = { line: 1, column: 1 };
  const open: { members: Map<string, Place>; isArray: boolean }[] = [];
  let latest = root;
  let startsMember = false;
  let line = 1;
  let lineStart = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const first = token[0];
    if (first === "\n" || first === "\r") {
      line++;
      lineStart = index + token.length;
      continue;
    }
    const container = open.at(-1);
    if (first === "}" || first === "]") {
      open.pop();
    } else if (startsMember && container) {
      latest = { line, column: index - lineStart + 1 };
      container.members.set(container.isArray ? String(container.members.size) : JSON.parse(token), latest);
    }
    if (first === "{" || first === "[") {
      latest.members = new Map();
      open.push({ members: latest.members, isArray: first === "[" });
    }
    startsMember = first === "{" || first === "[" || first === ",";
  }
  return root;
}
