import { wordsOf } from "../align/words.js";
import { unitInName } from "./units.js";

/** How one name, or one spelling of an enum value, stands to another. From the surest down. */
export type Kinship =
  /** The same words: `dueDate` and `due_date`. */
  | "respelt"
  /** The same but for plurals, units, the order of the words, or an `is` in front. */
  | "inflected"
  /** Word for word, one is short for the other: `qty` and `quantity`. */
  | "abbreviated"
  /** One letter apart, or one has all the words of the other. */
  | "similar";

export const KINSHIPS: readonly Kinship[] = ["respelt", "inflected", "abbreviated", "similar"];

/** Short forms that the letters alone do not show, or that are too short to tell. */
const SHORT_FORMS = new Map(
  Object.entries({
    id: "identifier",
    no: "number",
    nr: "number",
    ts: "timestamp",
    tz: "timezone",
    db: "database",
    pw: "password",
    op: "operation",
    fn: "function",
    lng: "longitude",
  }),
);
const FILLERS = new Set(["is", "has", "should", "the", "of"]);
const NEGATIONS = new Set(["no", "not", "non", "without", "skip", "never", "dont", "disable", "disabled"]);
const NEGATING_PREFIXES = ["un", "in", "im", "dis", "non", "de"];
const OPPOSITES = [
  "enable disable",
  "enabled disabled",
  "allow deny",
  "allow forbid",
  "allowed denied",
  "allowed blocked",
  "include exclude",
  "included excluded",
  "show hide",
  "visible hidden",
  "public private",
  "required optional",
  "open closed",
  "on off",
  "online offline",
  "success failure",
  "succeeded failed",
  "with without",
  "min max",
  "minimum maximum",
  "start end",
  "first last",
  "from to",
  "before after",
  "input output",
];

/** The same for names that are `respelt`. In `-1` and `1`, or `C` and `C++`, the signs are all the meaning. */
export const spellingOf = (name: string): string => `${wordsOf(name).join("")} ${signsOf(name)}`;

export function kinshipOf(a: string, b: string): Kinship | undefined {
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  if (spellingOf(a) === spellingOf(b)) return "respelt";
  if (areOpposites(a, b)) return undefined;
  if (signsOf(a) !== signsOf(b)) return ours.join("") === theirs.join("") ? "similar" : undefined;
  const [left, right] = [stemOf(a), stemOf(b)];
  if (left.toSorted().join() === right.toSorted().join() || `${a}s` === b || `${b}s` === a) return "inflected";
  if (left.length === right.length && left.every((word, index) => isAkin(word, right[index] as string))) {
    return "abbreviated";
  }
  const [fewer, more] = left.length < right.length ? [left, right] : [right, left];
  const isPart = fewer.length < more.length && fewer.every((word) => more.includes(word));
  return isPart || isOneLetterApart(ours.join(""), theirs.join("")) ? "similar" : undefined;
}

/** Whether one name says the reverse of the other, as `enabled` and `disabled` do, or `cache` and `noCache`. */
export function areOpposites(a: string, b: string): boolean {
  const [ours, theirs] = [a, b].map((name) => wordsOf(name).filter((word) => !FILLERS.has(word))) as [
    string[],
    string[],
  ];
  const left = ours.filter((word) => !theirs.includes(word));
  const right = theirs.filter((word) => !ours.includes(word));
  if (left.length > 1 || right.length > 1) return false;
  const negates = (plain: string | undefined, other: string | undefined): boolean => {
    if (other === undefined) return false;
    // At the end of a name, `no` is a number.
    if (plain === undefined) return NEGATIONS.has(other) && ![ours.at(-1), theirs.at(-1)].includes("no");
    const isPrefixed = plain.length > 3 && NEGATING_PREFIXES.some((prefix) => other === prefix + plain);
    return isPrefixed || OPPOSITES.includes(`${plain} ${other}`);
  };
  return negates(left[0], right[0]) || negates(right[0], left[0]);
}

/** A name's words in the singular, without its unit and without words that say nothing. */
export function stemOf(name: string): string[] {
  const [all, stem] = [wordsOf(name), unitInName(name)?.stem];
  const words = (stem?.length ? stem : all).filter((word) => !FILLERS.has(word));
  return (words.length > 0 ? words : all).map(singular);
}

function singular(word: string): string {
  if (word.length < 3 || /(?:ss|us|is)$/.test(word)) return word;
  return word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh|us)es$|s$/, "");
}

/** What a name has besides words and what separates them. */
function signsOf(name: string): string {
  return name.replace(/[\p{L}\p{N}]+|(?<=[\p{L}\p{N}])[\s_.-]+(?=[\p{L}\p{N}])|^_+/gu, "");
}

function isAkin(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (short === long || SHORT_FORMS.get(short) === long) return true;
  if (short.length < 3 || long.length < short.length + 2 || /\d/.test(long)) return false;
  if (long.startsWith(short)) return short.length <= 6 && long.length >= short.length + (short.length > 3 ? 3 : 2);
  // A contraction keeps the first letter and some of the later consonants.
  if (short[0] !== long[0] || /[aeiou]/.test(short.slice(1))) return false;
  return [...long].reduce((found, letter) => found + Number(letter === short[found]), 0) === short.length;
}

function isOneLetterApart(a: string, b: string): boolean {
  if (Math.min(a.length, b.length) < 4) return false;
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const [ours, theirs] = [a.slice(start), b.slice(start)];
  return ours.slice(1) === theirs.slice(1) || ours.slice(1) === theirs || ours === theirs.slice(1);
}
