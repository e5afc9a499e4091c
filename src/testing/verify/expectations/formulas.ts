import { wordsOf } from "../../../compat/align/words.js";
import { originOf, overhangOf } from "../meaning/counting.js";
import { labelOf } from "../meaning/labels.js";
import { converted, unitOf } from "../meaning/quantities.js";
import { timeAt } from "../meaning/times.js";
import type { Leaf } from "../trace/leaves.js";
import { groupedBy } from "../trace/survey.js";
import { type Expectation, spelt } from "./expectation.js";

type Trio<T> = readonly [T, T, T];

/** The values of a third field that go with two others. */
type Third = (first: number, second: number, leaves: Trio<Leaf>) => number[];

/** How three fields stand to each other, with a pattern for the words of each name. Any of them may be worked out. */
type Formula = readonly [Third, ...Trio<RegExp>];

const ALMOST_ONE = 1 - 1e-6;

const sum: Third = (a, b) => [a + b];
const product: Third = (a, b) => [a * b];
const offset: Third = (page, size, [leaf]) => [originOf(leaf) ?? [0, 1]].flat().map((origin) => (page - origin) * size);

/** A range of countable things ends at its last one or just past it. */
const span: Third = (start, length, [first, measure, end]) => {
  const isCounted = unitOf(measure).units.length === 0 || timeAt(end, end.value ?? null)?.parts.length === 3;
  const overhangs = isCounted ? [overhangOf(end) ?? [0, 1]].flat() : [1];
  const origins = [first, end].map(originOf);
  const shifts = origins[0] === origins[1] || !origins.includes(1) ? [0] : [-1, 0, 1];
  return overhangs.flatMap((overhang) => shifts.map((shift) => start + length + overhang - 1 + shift));
};

const FORMULAS: readonly Formula[] = [
  [sum, /^(issued|created|iat)\b/, /^(ttl|expires in|lifetime)\b/, /^(expires( at)?|expiry|exp)$/],
  [
    span,
    /\b(start\w*|begin\w*|from|offset|check in)\b/,
    /\b(length|len|duration|elapsed|count|nights)\b/,
    /\b(end(s|ed)?|finish\w*|to|until|stop\w*|check out)\b/,
  ],
  [span, /^(x|x [01]|left|x min|min x)$/, /^(width|w)$/, /^(x 2|right|x max|max x)$/],
  [span, /^(y|y [01]|top|y min|min y)$/, /^(height|h)$/, /^(y 2|bottom|y max|max y)$/],
  [sum, /\b(net|subtotal)\b/, /^(tax|vat)\b(?!.*(rate|percent|pct|bps))/, /\b(gross|total)\b/],
  [
    sum,
    /\b(used|spent|consumed|sold|booked)\b/,
    /\b(remaining|free|available|left)\b/,
    /\b(quota|total|capacity|limit|budget)\b/,
  ],
  [sum, /^(input|prompt) tokens$/, /^(output|completion) tokens$/, /^total( tokens)?$/],
  [product, /^(quantity|qty)$/, /^unit\b/, /\btotal\b/],
  [offset, /^page( number| index)?$/, /^(page size|per page|limit)$/, /^(offset|skip)$/],
];

/** A field that is worked out from two others, as an end is from a start and a length, agrees with them. */
export const rightFormulas: Expectation = function* (survey) {
  for (const trace of survey.traces) {
    for (const [flow] of groupedBy(trace.flows, ({ to }) => to)) {
      const { from, to } = flow;
      const { length } = survey.routeOf(flow).ingredients;
      // With a third ingredient, such as a discount, the formula is another.
      if (length > 1 || (length === 0 && labelOf(from).name === labelOf(to).name)) continue;
      const fields = [...trace.sources.filter((leaf) => leaf.above?.spot === from.above?.spot), to];
      const names = new Map(fields.map((leaf) => [leaf, wordsOf(labelOf(leaf).name).join(" ")]));
      for (const [third, ...roles] of describedBy(to) ?? FORMULAS) {
        // The target is in one role, where the artifact has no such field, and one field of the artifact in each other.
        const cast = roles.map((role) => fields.filter((leaf) => role.test(`${names.get(leaf)}`)));
        const about = [...new Set(cast.flat())].filter((leaf) => leaf !== to);
        if (about.length !== 2 || !cast.every(({ length }) => length === 1) || !cast.flat().includes(to)) continue;
        if (holds(third, cast.flat() as unknown as Trio<Leaf>, to)) continue;
        const deed = `gives ${spelt(to)}, which does not follow from ${about.map((leaf) => spelt(leaf)).join(" and ")}`;
        yield { kind: "conversion", about, run: trace, shown: [to], deed };
      }
    }
  }
};

/** The formula in a description that is nothing but `Gross minus fee` or the like. */
function describedBy(leaf: Leaf): [Formula] | undefined {
  const { name, text } = labelOf(leaf);
  const [, a, sign = "", b] = /^(?:the )?([a-z ]+) (plus|minus|\+|-) (?:the )?([a-z ]+)\.?$/i.exec(text) ?? [];
  if (a === undefined || b === undefined) return undefined;
  const role = (words: string) => new RegExp(`^${wordsOf(words).join(" ")}\\b`);
  return [/plus|\+/i.test(sign) ? [sum, role(a), role(b), role(name)] : [sum, role(name), role(b), role(a)]];
}

/** Whether the formula is met less than one step from the target's value, which may be rounded. */
function holds(third: Third, leaves: Trio<Leaf>, target: Leaf): boolean {
  const unit = unitOf(leaves[1]);
  const amountsWith = (steps: number) =>
    leaves.map((leaf, index) => {
      const by = leaf === target ? steps : 0;
      const time = timeAt(leaf, leaf.value ?? null);
      if (time) return converted({ amount: time.instant + 1000 * by, units: ["ms"] }, unit)[0] ?? Number.NaN;
      if (typeof leaf.value !== "number") return Number.NaN;
      const amount = leaf.value + by * Math.max(Number.isInteger(leaf.value) ? 1 : 0.01, 1e-12 * Math.abs(leaf.value));
      const isBare = unitOf(leaf).units.length + unit.units.length === 0 || (third === product && index === 0);
      return isBare ? amount : (converted({ ...unitOf(leaf), amount }, unit)[0] ?? Number.NaN);
    }) as [number, number, number];
  const [a, b, c] = amountsWith(0);
  // A function may cut a negative result off at zero, or order the two ends first.
  if (target === leaves[1] ? c < a && b >= 0 : target.value === 0 && third !== product && a + b > c) return true;
  const missesOf = ([x, y, z]: Trio<number>) => third(x, y, leaves).map((exact) => exact - z);
  const [below, above] = [missesOf(amountsWith(-ALMOST_ONE)), missesOf(amountsWith(ALMOST_ONE))];
  return (
    Number.isNaN(a + b + c) || below.some((miss, index) => miss === above[index] || miss * Number(above[index]) <= 0)
  );
}
