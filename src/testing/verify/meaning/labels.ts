import { memo } from "../../../automata/memo.js";
import { oncePer } from "../../../collections/once.js";
import { kinshipOf } from "../../../compat/upgrade/names.js";
import { type ExactValue, isPlain, type JsonValue } from "../../../json/value.js";
import type { SchemaNode } from "../../../schema/node.js";
import { ancestry, type Spot } from "../../space/spots.js";
import { choicesIn, isTuple, keyOf, type Leaf } from "../trace/leaves.js";
import { MONTHS, SYMBOLS, WEEKDAYS } from "./vocabulary.js";
import { matches, rootsOf, topicsOf } from "./words.js";

/** What a schema calls a place, and says about it. */
export interface Label {
  /** Of the nearest property. An item of a tuple may have its own. */
  readonly name: string;
  /** The roots of all names on the way from the root. */
  readonly words: readonly string[];
  /** Its title, description and `x-meaning`, with those of the lists and maps between it and that property. */
  readonly text: string;
}

export const labelOf: (leaf: Leaf) => Label = oncePer((leaf: Leaf): Label => {
  const own = proseOf(nodesOf(leaf));
  if (leaf.above === undefined) return { name: "", words: [], text: own };
  const outer = labelOf(leaf.above.spot);
  const segment = leaf.segments.at(-1) as string | number;
  if (leaf.isKey) return { name: "key", words: [...outer.words, "key"], text: own };
  const isEntry = keyOf(leaf) !== undefined;
  const name = typeof segment === "number" ? itemName(leaf, segment) : isEntry ? undefined : segment;
  if (name !== undefined) return { name, words: [...new Set([...outer.words, ...rootsOf(name)])], text: own };
  const words = isEntry && typeof leaf.value !== "object" ? [...outer.words, ...rootsOf("value")] : outer.words;
  return { name: outer.name, words, text: [own, outer.text].filter(Boolean).join(". ") };
});

export function nodesOf({ space, value }: Spot): readonly SchemaNode[] {
  return (value === undefined ? space : space.around(value)).nodes;
}

function proseOf(nodes: readonly SchemaNode[]): string {
  const texts = nodes.flatMap(({ source }) => [source?.title, source?.description, source?.["x-meaning"]]);
  return texts.filter((text) => typeof text === "string").join(". ");
}

/** A tuple's item goes by its short title or description, or by its place in a list such as `[x, y]` in the tuple's. */
function itemName(item: Spot, index: number): string | undefined {
  if (!item.above || !isTuple(item.above.here)) return undefined;
  const own = item.above.here.prefixLength > index ? proseOf(nodesOf(item)) : "";
  if (own && topicsOf(own).length <= 2) return own;
  const listed = /[[(]([\w -]+(?:,[\w -]+)+)[\])]/.exec(labelOf(item.above.spot).text)?.[1]?.split(",");
  return listed?.[index]?.trim();
}

/** Whether nothing in the names or the descriptions of two places says that they mean different things. */
export function areNamesakes(a: Leaf, b: Leaf): boolean {
  const textAbove = (leaf: Leaf) =>
    ancestry(leaf)
      .filter((spot) => spot.above || speaksOf(spot, leaf))
      .map((spot) => labelOf(spot).text)
      .filter(Boolean)
      .join();
  return haveOneName(a, b) && textAbove(a) === textAbove(b);
}

export function haveOneName(a: Leaf, b: Leaf): boolean {
  const [name, other] = [labelOf(a).name, labelOf(b).name];
  return name !== "" && a.isKey === b.isKey && isOneName(name)(other);
}

const isOneName = memo((a) => memo((b) => (kinshipOf(a, b) ?? "similar") !== "similar"));

/** Whether the names of two places have a word in common. */
export function areAkin(a: Leaf, b: Leaf): boolean {
  return matches(rootsOf(labelOf(a).name), rootsOf(labelOf(b).name)) > 0;
}

/** The words that only one of two places has in its description. */
export function rewordingOf(a: Leaf, b: Leaf): string[] {
  const [ours, theirs] = [a, b].map((leaf) => topicsOf(labelOf(leaf).text)) as [string[], string[]];
  return [...ours.filter((word) => !theirs.includes(word)), ...theirs.filter((word) => !ours.includes(word))];
}

/** Whether the description of an object that holds a leaf is about that leaf too. */
export function speaksOf(outer: Spot, leaf: Leaf): boolean {
  const { text } = labelOf(outer);
  return (
    /\b(?:all|every|both)\b|-based/i.test(text) ||
    rootsOf(labelOf(leaf).name).some((root) => topicsOf(text).includes(root))
  );
}

/** Whether a text has a value as a word or number of its own. */
export function mentions(text: string, value: JsonValue): boolean {
  return findValue(text, value) !== null;
}

function findValue(text: string, value: JsonValue): RegExpExecArray | null {
  const spelt = String(value).replace(/[^\w\s]/g, "\\$&");
  return spelt === ""
    ? null
    : new RegExp(`(?<![\\w.-])${spelt}(?![\\w-]|\\.\\d)`, spelt.length > 2 ? "i" : "").exec(text);
}

/** What a schema says that one of a few values means, as in `1 = low, 2 = high` or in the title of a `const`. */
export function glossOf(leaf: Leaf, value: JsonValue): string {
  const choices = choicesIn(leaf.space) ?? [];
  const cycle =
    typeof value === "number" ? [WEEKDAYS, MONTHS].find(({ length }) => length === choices.length) : undefined;
  if (cycle === undefined) return SYMBOLS.get(value) ?? statedGloss(leaf, value);
  // One day or month that is named places all the others.
  const places = choices.map((each) =>
    cycle.findIndex((name) => statedGloss(leaf, each).toLowerCase().startsWith(name.slice(0, 3))),
  );
  const anchor = places.findIndex((place) => place >= 0);
  if (anchor < 0 && !(cycle === MONTHS && /month/i.test(labelOf(leaf).name))) return statedGloss(leaf, value);
  const first = anchor < 0 ? 0 : (places[anchor] as number) - anchor;
  return cycle.at((first + choices.indexOf(value)) % cycle.length) as string;
}

function statedGloss(leaf: Leaf, value: JsonValue): string {
  const { nodes } = leaf.space.around(value);
  const own = proseOf(nodes.filter((node) => node.values?.length === 1 && !leaf.space.nodes.includes(node)));
  if (own) return own;
  const others = (choicesIn(leaf.space) ?? []).filter((each) => each !== value);
  for (const clause of labelOf(leaf).text.split(/[,;\n]|\.\s|\s(?:and|to|through|or)\s|\.{2,}|…/)) {
    const found = findValue(clause, value);
    if (found === null || others.some((other) => mentions(clause, other))) continue;
    const [after, before] = [
      clause.slice(found.index + found[0].length),
      clause.slice(0, found.index).replace(/.*[:(](?=.*\w)/, ""),
    ];
    const gloss = topicsOf(after).length > 0 ? after : /[=(:]\s*$|\bis\s*$/.test(before) ? before : "";
    if (gloss) return topicsOf(gloss).length > 0 ? gloss.replace(/^\W*(?:(?:is|means|for|being|the)\s+)*/, "") : "";
  }
  return "";
}

/** What leaving a property out means: its `default`, or the one value that its description names for that. */
export function statedDefault(leaf: Leaf): JsonValue | undefined {
  const stated = leaf.space.nodes.find(({ source }) => source?.default !== undefined)?.source?.default as
    | ExactValue
    | undefined;
  if (stated !== undefined) return isPlain(stated) && leaf.space.accepts(stated) ? stated : undefined;
  const clause = proseOf(leaf.space.nodes)
    .split(/[;\n]|\.\s/)
    .find((each) => /\b(?:defaults?|absent|omitted|missing|unset|left out|not (?:set|given|present))\b/i.test(each));
  if (clause === undefined) return undefined;
  const literals = [
    ...clause.matchAll(
      /(?<![\w.])(-?\d+(?:\.\d+)?)(?![\w%]|\.\d)(?: (sec|min|hour|day|ms|mil|week|[kmg]i?b))?|["'`]([^"'`]+)["'`]/gi,
    ),
  ];
  const said = `${labelOf(leaf).name} ${labelOf(leaf).text}`.toLowerCase();
  const isOwnUnit = (unit = "") => unit === "" || said.split(unit.toLowerCase()).length > 2;
  const candidates =
    choicesIn(leaf.space)?.filter((value) => mentions(clause, value)) ??
    literals.map(([, digits, unit, text]) => text ?? (isOwnUnit(unit) ? Number(digits) : null));
  const [only, ...more] = candidates;
  // In `true if the file is missing`, the word is no default.
  const isAboutItself =
    typeof only !== "boolean" ||
    /default|(?:absent|omitted|missing|unset) (?:means|is|=)|(?:if|when) (?:absent|omitted|missing|unset|not|left)/i.test(
      clause,
    );
  return only !== undefined && only !== null && more.length === 0 && isAboutItself && leaf.space.accepts(only)
    ? only
    : undefined;
}
