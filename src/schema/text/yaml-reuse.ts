import type { LocatedTree } from "./tree.js";

/** An indented key on a line of its own. */
const KEY_LINE = /^( +)[\w"'/].*:\r?\n/gm;
/** Of the keys within keys that are tried. Smaller entries do not repay the search. */
const LEVELS = 3;

/** A key and all the lines below it, as far as the next key that is no deeper. */
interface Entry {
  readonly text: string;
  /** Of its line, and of its key. */
  readonly start: number;
  readonly offset: number;
}

export interface Reuse {
  /** The text with spaces in place of the values that need no reading, so that all offsets hold. */
  readonly skeleton: string;
  /** Those members as the other tree has them, by where their keys stand in this text. */
  readonly members: LocatedTree["blockMembers"];
}

/**
 * Finds the entries of a YAML text that another version of it has letter for letter. The search goes by indentation
 * alone. What it finds counts only where the parser sees a key of a block mapping in both texts.
 */
export function reusable(text: string, other: LocatedTree): Reuse {
  const members: Reuse["members"] = new Map();
  const found: Entry[] = [];
  // Lines are told by their line feeds, so a bare carriage return would hide one.
  let ours = /\r(?!\n)/.test(text) ? [] : entriesIn(text, 0);
  let theirs = entriesIn(other.text, 0);
  for (let level = 1; level <= LEVELS; level++) {
    const unused = new Map(theirs.map((entry) => [entry.text, entry]));
    const edited = ours.filter((entry) => {
      const member = other.blockMembers.get(unused.get(entry.text)?.offset ?? -1);
      if (member === undefined) return true;
      unused.delete(entry.text);
      members.set(entry.offset, { ...member, origin: member.origin ?? [other, member.offset] });
      found.push(entry);
      return false;
    });
    if (level < LEVELS) [ours, theirs] = [edited.flatMap(entriesBelow), [...unused.values()].flatMap(entriesBelow)];
  }
  let skeleton = "";
  for (const entry of found.sort((a, b) => a.start - b.start)) {
    const body = bodyOf(entry);
    skeleton += `${text.slice(skeleton.length, body).padEnd(entry.start + entry.text.length - skeleton.length - 1)}\n`;
  }
  return { skeleton: skeleton + text.slice(skeleton.length), members };
}

function entriesIn(text: string, from: number): Entry[] {
  const entries: Entry[] = [];
  for (let line = KEY_LINE.exec(text); line !== null; line = KEY_LINE.exec(text)) {
    const { index, 1: indent = "" } = line;
    const nextLine = new RegExp(`\\n {0,${indent.length}}([^ \\r\\n#])`, "g");
    nextLine.lastIndex = index;
    const next = nextLine.exec(text);
    const end = next ? next.index + 1 : text.length;
    // After any other character, such as a list's dash, the value may go on.
    if (end > KEY_LINE.lastIndex && (!next || /[\w"'/]/.test(next[1] as string))) {
      entries.push({ text: text.slice(index, end), start: from + index, offset: from + index + indent.length });
    }
    KEY_LINE.lastIndex = end;
  }
  return entries;
}

function entriesBelow(entry: Entry): Entry[] {
  return entriesIn(entry.text.slice(bodyOf(entry) - entry.start), bodyOf(entry));
}

function bodyOf({ text, start }: Entry): number {
  return start + text.indexOf("\n") + 1;
}
