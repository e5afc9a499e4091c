import { memo } from "../../../automata/memo.js";
import { oncePer } from "../../../collections/once.js";
import { wordsOf } from "../../../compat/align/words.js";
import { declaredUnit, factorBetween, unitInName } from "../../../compat/upgrade/units.js";
import { valueAt } from "../../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../../json/value.js";
import { numberLine } from "../../generate/numbers.js";
import type { Leaf } from "../trace/leaves.js";
import { labelOf, nodesOf, speaksOf } from "./labels.js";

/** A number with the units that it may be in: `kb` is 1000 bytes or 1024. There are none where nothing says. */
export interface Quantity {
  readonly amount: number;
  readonly units: readonly string[];
  /** For a rate, the unit of time. */
  readonly per?: string | undefined;
}

/** Spellings that are too loose to convert by, but tell a conversion that fits none of their readings. */
const LOOSE: Readonly<Record<string, readonly string[]>> = {
  ...Object.fromEntries(
    Object.entries({ k: "kilo", m: "mega", g: "giga", t: "tera" }).flatMap(([letter, prefix]) =>
      [`${letter}b`, `${prefix}byte`, `${prefix}bytes`].map((word) => [word, [`${prefix}byte`, `${letter}ib`]]),
    ),
  ),
  ...Object.fromEntries(
    "s h hr d g mi lb us l second minute hour day week meter metre".split(" ").map((unit) => [unit, [unit]]),
  ),
  b: ["B"],
  m: ["m", "min"],
  min: ["min"],
  w: ["wk", "W"],
  pounds: ["lb"],
  in: ["in"],
  minor: ["cent"],
  usd: ["USD"],
  eur: ["EUR"],
  bps: ["bp", "bit/s"],
  c: ["celsius"],
  cel: ["celsius"],
  f: ["fahrenheit"],
  k: ["kelvin"],
  deg: ["degrees"],
  rad: ["radians"],
};

/** Units that no exact factor converts: a value is `size × value + zero` in the first of its group. */
const AFFINE: readonly Readonly<Record<string, readonly [size: number, zero: number]>>[] = [
  { celsius: [1, 0], fahrenheit: [5 / 9, -160 / 9], kelvin: [1, -273.15] },
  { degrees: [1, 0], radians: [180 / Math.PI, 0] },
  { month: [1, 0], quarter: [3, 0], year: [12, 0] },
];

/** Words that make an amount a rate. A day or a week of pay is not a fixed share of a year's, so those are left out. */
const PERIODS = new Map(Object.entries({ monthly: "month", quarterly: "quarter", annual: "year", yearly: "year" }));

const factorFrom = memo((from) => memo((to) => factorBetween(from, to) ?? null));
const isUnit = memo((word) => unitInName(word) !== undefined);

/** The units that a word surely names. */
function surely(word: string): readonly string[] | undefined {
  if (/^[kmgt]b$|^(?:kilo|mega|giga|tera)bytes?$/.test(word)) return LOOSE[word];
  return isUnit(word) || /^(?:celsius|fahrenheit|kelvin|degrees|radians)$/.test(word) ? [word] : undefined;
}

/** The units that a word may name, where a unit is expected. */
function unitsNamed(spelling: string): readonly string[] {
  const word = spelling.toLowerCase().replace(/^(?:°|deg(?=[cf]$))/, "");
  return surely(word) ?? (Object.hasOwn(LOOSE, word) ? (LOOSE[word] as string[]) : [spelling]);
}

/** What an amount is in each reading of the two units. It is empty where they measure different things. */
export function converted({ amount, units, per }: Quantity, to: Omit<Quantity, "amount">): number[] {
  if (per !== undefined || to.per !== undefined) {
    const counted = units.length + to.units.length === 0 ? [amount] : converted({ amount, units }, { units: to.units });
    const times = per && to.per ? converted({ amount: 1, units: unitsNamed(to.per) }, { units: unitsNamed(per) }) : [];
    return counted.flatMap((each) => times.map((time) => each * time));
  }
  return units.flatMap((from) =>
    to.units.flatMap((unit) => {
      const factor = factorFrom(from)(unit);
      if (factor) return (amount * factor.by) / (factor.per ?? 1);
      return AFFINE.flatMap(({ [from]: a, [unit]: b }) => (a && b ? (amount * a[0] + a[1] - b[1]) / b[0] : []));
    }),
  );
}

/** Reads a number, a numeral, or a duration such as `90s`, `PT1M30S` or `01:30:00`, at a leaf of `whole`. */
export function quantityAt(leaf: Leaf, value: JsonValue, whole: JsonValue, at = leaf.segments): Quantity | undefined {
  if (typeof value === "string" && !/^-?\d+(?:\.\d+)?$/.test(value))
    return isShaped(leaf) ? quantityIn(value, leaf) : undefined;
  if (typeof value !== "number" && typeof value !== "string") return undefined;
  const holder = valueAt(whole, at.slice(0, -1)) as JsonValue;
  const beside = isJsonObject(holder) ? Object.keys(holder).find((name) => isUnitOf(name, leaf, holder)) : undefined;
  const unit = beside && valueAt(holder, [beside]);
  return { amount: Number(value), ...(typeof unit === "string" ? { units: unitsNamed(unit) } : unitOf(leaf)) };
}

/** Whether the member `name` holds the unit of its sibling: `timeoutUnit` does, and `unit` beside a lone amount. */
function isUnitOf(name: string, leaf: Leaf, holder: object): boolean {
  const words = wordsOf(name);
  if (!/^units?$/.test(words.pop() ?? "") || unitOf(leaf).units.length > 0) return false;
  const own = wordsOf(labelOf(leaf).name);
  const isLone = Object.values(holder).filter((member) => typeof member === "number").length <= 1;
  return words.length > 0 ? words.every((word) => own.includes(word)) : isLone || /^(?:value|amount)$/.test(own.join());
}

export function isShaped(leaf: Leaf): boolean {
  return nodesOf(leaf).some((node) => node.pattern ?? node.format ?? node.values);
}

function quantityIn(text: string, leaf: Leaf): Quantity | undefined {
  const [, sign, hours = 0, minutes = 0] = /^([+-])(\d\d):(\d\d)$/.exec(text) ?? [];
  if (sign && !/behind|west/i.test(labelOf(leaf).text))
    return { amount: Number(`${sign}1`) * (+hours * 60 + +minutes), units: ["min"] };
  const clock = /^(\d+):(\d\d)(?::(\d\d(?:\.\d+)?))?$/.exec(text);
  if (clock) {
    const [, first = 0, second = 0, third] = clock;
    const layout = nodesOf(leaf).some(({ pattern }) => pattern?.includes("2[0-3]")) ? "h:mm" : labelOf(leaf).text;
    if (third === undefined && !/h:mm|m:ss/i.test(layout)) return undefined;
    const seconds = +first * 3600 + +second * 60 + +(third ?? 0);
    return { amount: third === undefined && /m:ss/i.test(layout) ? seconds / 60 : seconds, units: ["s"] };
  }
  // In a duration, an `M` before the `T` is a month, which has no fixed length.
  const spelt = /^P(?:\d+[WD])*(?:T.+)?$/.test(text) ? text.replace(/[PT]/g, "").replace("M", "min") : text;
  if (!/^(?:-?\d+(?:\.\d+)? ?[a-z%°]+ ?)+$/i.test(spelt)) return undefined;
  const parts = [...spelt.matchAll(/(-?[\d.]+) ?([^\d -]+)/g)].map(([, amount, unit = ""]) => ({
    amount: Number(amount),
    units: unitsNamed(unit),
  }));
  if (parts.length === 1) return parts[0];
  const amount = parts.reduce((sum, part) => sum + (converted(part, { units: ["s"] })[0] ?? Number.NaN), 0);
  return Number.isNaN(amount) ? undefined : { amount, units: ["s"] };
}

/** The unit of a place: by its `x-unit`, its name or its description, or else by those of the object that holds it. */
export const unitOf: (leaf: Leaf) => Omit<Quantity, "amount"> = oncePer((leaf: Leaf) => {
  const declared = declaredUnit(nodesOf(leaf));
  // A declared kB or MB is meant as it is written.
  if (declared !== undefined) return { units: /^(?:kB|[MGT]B|m)$/.test(declared) ? [declared] : unitsNamed(declared) };
  const { name, text } = labelOf(leaf);
  const words = wordsOf(name.replace(/([KMGT])iB$/, (_, prefix) => `${prefix}ib`));
  if (/basis points?$/.test(words.join(" "))) return { units: ["bp"] };
  const rate = words.indexOf("per");
  const period = words.map((word) => PERIODS.get(word)).find(Boolean);
  if (period) return { units: words.map(surely).find(Boolean) ?? [], per: period };
  if (rate >= 0) return { units: words.slice(0, rate).map(surely).find(Boolean) ?? [], per: words[rate + 1] };
  const last = words.length > 1 ? (words.at(-1) as string) : "";
  const units =
    words.map(surely).findLast(Boolean) ??
    unitsIn(text) ??
    (Object.hasOwn(LOOSE, last) && !/^(?:min|in|second|minute|hour|day|week)$/.test(last) ? LOOSE[last] : undefined);
  if (units) return { units };
  const isDuration = /time|duration|delay|interval|ttl|wait|period/.test(words.join());
  if (last === "min" && isDuration && !/minim|least|lowest/i.test(text)) return { units: ["min"] };
  const { low, high, step } = numberLine(leaf.space);
  if (low === 0 && high === 1 && !Number.isInteger(step)) return { units: ["ratio"] };
  const outer = leaf.above?.spot;
  if (outer === undefined) return { units: [] };
  const isInherited = labelOf(outer).name === name || declaredUnit(nodesOf(outer)) || unitInName(labelOf(outer).name);
  if (outer.above && !leaf.isKey && isInherited) return unitOf(outer);
  return { units: (speaksOf(outer, leaf) && unitsIn(labelOf(outer).text)) || [] };
});

/** The unit in `Timeout, in whole seconds`, or else the only one that a description names. */
function unitsIn(text: string): readonly string[] | undefined {
  const plain = text
    .toLowerCase()
    .replace(/degrees? (?=celsius|fahrenheit|kelvin)/g, "")
    .replace(/°([cf])\b/g, (_, letter) => `${LOOSE[letter]}`);
  const isCompound =
    /\bper\b|\/[a-z]|tenths|(?:hundred|thousand)ths|thousands|millions|squar|cubic|(?:units|multiples|steps) of/;
  if (isCompound.test(plain)) return undefined;
  if (/basis points/.test(plain)) return ["bp"];
  if (/minor (?:currency )?unit/.test(plain)) return ["cent"];
  const named = (pattern: RegExp) => [
    ...new Set([...plain.matchAll(pattern)].flatMap(([, word = ""]) => (surely(word) ? word : []))),
  ];
  const [stated] = named(/\b(?:in|as an?|as) (?:whole |integer |decimal |us )?([a-z]+)/g);
  const all = named(/(?<!\d ?)\b([a-z]+)/g);
  const word = stated ?? (all.length === 1 ? all[0] : undefined);
  return word === undefined ? undefined : surely(word);
}
