import { Char } from "../char.js";
import type { Cursor } from "./cursor.js";
import { Outline } from "./outline.js";

/** Reads the value that starts at `at`, and leaves the cursor at its end. A container there is at this depth. */
export type Read = (cursor: Cursor, at: number, depth: number) => unknown;

/** How many keys one small integer marks as seen. */
const BITS = 30;

/** Moves `at` past any white space, and sets `code` to the character there. */
const PEEK = `while ((code = units[at]) <= ${Char.Space}) {
  if (code !== ${Char.Space} && code !== ${Char.LineFeed} && code !== ${Char.Return} && code !== ${Char.Tab}) break;
  at++;
}`;

/**
 * Writes a parser with one function for each place in an outline. It reads any JSON, with keys in any order. A key of
 * the outline it compares where it stands, and stores by name, where `JSON.parse` has to look each one up.
 */
export function generate(root: Outline): Read {
  const unknown = new Outline();
  const places = [unknown, root];
  const readerOf = (place: Outline | undefined): string => {
    if (!place?.hasContainers) return "scalar";
    return `read${places.includes(place) ? places.indexOf(place) : places.push(place) - 1}`;
  };
  let source = SCALAR;
  for (const [index, place] of places.entries()) source += functionFor(place, index, readerOf);
  return new Function("places", `"use strict";${source} return read1;`)(places);
}

function functionFor(place: Outline, index: number, readerOf: (place: Outline | undefined) => string): string {
  const valueAt = (member: Outline | undefined, target: string): string =>
    `${PEEK} ${target} = code === ${Char.Quote} ? cursor.string(at) : ${readerOf(member)}(cursor, at, depth + 1);`;
  const members = [...place.members].map(([name, member], number) => {
    const [seen, bit] = [`seen${Math.floor(number / BITS)}`, 1 << (number % BITS)];
    const code = `
      if (${seen} & ${bit}) cursor.giveUp();
      ${seen} |= ${bit};
      at += ${name.length + 2};
      at = units[at] === ${Char.Colon} ? at + 1 : cursor.colon(at);
      ${valueAt(member, `object["${name}"]`)}
      break member;`;
    return { spelling: `${name}"`, code };
  });
  /** Reads the parts of a container, with `at` on the first character of each. */
  const container = (closer: number, part: string): string => `
    if (depth > cursor.deepest) cursor.deepen(depth);
    at++; ${PEEK}
    if (code !== ${closer}) for (;;) {
      ${part}
      at = cursor.at; ${PEEK}
      if (code !== ${Char.Comma}) break;
      at++; ${PEEK}
    }
    if (code !== ${closer}) cursor.giveUp();
    cursor.at = at + 1;`;
  const member = `
    if (code !== ${Char.Quote}) cursor.giveUp();
    member: {
      ${dispatch(members, 0)}
      const key = cursor.strangeKey(at, object, places[${index}].members);
      at = cursor.colon(cursor.at);
      ${valueAt(place.values, "object[key]")}
    }`;
  return `function read${index}(cursor, at, depth) {
    const { units } = cursor;
    let code = units[at];
    if (code === ${Char.OpenBrace}) {
      const object = {};
      let seen0 = 0, seen1 = 0;
      ${container(Char.CloseBrace, member)}
      return object;
    }
    if (code !== ${Char.OpenBracket}) return scalar(cursor, at, depth);
    const array = [];
    ${container(Char.CloseBracket, `array.push(code === ${Char.Quote} ? cursor.string(at) : read${index}(cursor, at, depth + 1));`)}
    return array;
  }`;
}

/** Runs the code of the key that stands after the quote at `at`, if any. These keys agree in their first `known` characters. */
function dispatch(keys: readonly { spelling: string; code: string }[], known: number): string {
  const [first, second] = keys;
  if (first === undefined) return "";
  const { spelling } = first;
  let fork = known;
  while (fork < spelling.length && keys.every((key) => key.spelling[fork] === spelling[fork])) fork++;
  const branch = (unit: number): string =>
    `case ${unit}: ${dispatch(
      keys.filter((key) => key.spelling.charCodeAt(fork) === unit),
      fork + 1,
    )} break;`;
  const units = [...new Set(keys.map((key) => key.spelling.charCodeAt(fork)))];
  const rest = second === undefined ? first.code : `switch (units[at + ${fork + 1}]) { ${units.map(branch).join("")} }`;
  return `if (${isNext(spelling.slice(known, fork), known + 1) || true}) { ${rest} }`;
}

/** Whether these characters stand so far beyond `at`. */
function isNext(characters: string, offset: number): string {
  return [...characters].map((each, index) => `units[at + ${offset + index}] === ${each.charCodeAt(0)}`).join(" && ");
}

const SCALAR = `function scalar(cursor, at, depth) {
  const { units } = cursor;
  const code = units[at];
  if (code === ${Char.Quote}) return cursor.string(at);
  if (code <= ${Char.Nine}) return cursor.number(at);
  ${["null", "true", "false"].map((word) => `if (${isNext(word, 0)}) { cursor.at = at + ${word.length}; return ${word}; }`).join("")}
  return code === ${Char.OpenBrace} || code === ${Char.OpenBracket} ? read0(cursor, at, depth) : cursor.giveUp();
}`;
