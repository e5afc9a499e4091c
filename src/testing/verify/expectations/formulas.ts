import { wordsOf } from "../../../compat/align/words.js";
import { labelOf } from "../meaning/labels.js";
import { converted, originOf, overhangOf, unitOf } from "../meaning/quantities.js";
import { timeAt } from "../meaning/times.js";
import { matches, rootsOf } from "../meaning/words.js";
import { describeValue } from "../properties/property.js";
import { fieldOf, type Leaf } from "../trace/leaves.js";
import { groupedBy } from "../trace/survey.js";
import { type Expectation, nameOf } from "./expectation.js";

type Trio<T> = readonly [T, T, T];

/** How three fields stand to each other. Any of them may be the one that a function works out from the other two. */
interface Formula {
  /** Each is held against the words of a name, with a space between them. */
  readonly names: Trio<RegExp>;
  /** The values of the third that go with the first two. */
  third(first: number, second: number, leaves: Trio<Leaf>): number[];
  /** Set where the three are not in one unit. */
  readonly isProduct?: true;
}

const sum: Formula["third"] = (a, b) => [a + b];

/** A range of countable things ends at its last one or just past it. */
const span: Formula["third"] = (start, length, [first, measure, end]) => {
  const isCounted = unitOf(measure).units.length === 0 || timeAt(end, end.value ?? null)?.parts.length === 3;
  const overhangs = !isCounted ? [1] : overhangOf(end) === undefined ? [0, 1] : [overhangOf(end) as number];
  const origins = [first, end].map(originOf);
  const shifts = origins[0] === origins[1] || !origins.includes(1) ? [0] : [-1, 0, 1];
  return overhangs.flatMap((overhang) => shifts.map((shift) => start + length + overhang - 1 + shift));
};

const FORMULAS: readonly Formula[] = [
  {
    names: [/^(?:issued|created|iat)\b/, /^(?:ttl|expires in|lifetime)\b/, /^(?:expires(?: at)?|expiry|exp)$/],
    third: sum,
  },
  {
    names: [
      /\b(?:start\w*|begin\w*|from|offset|check in)\b/,
      /\b(?:length|len|duration|elapsed|count|nights)\b/,
      /\b(?:end(?:s|ed)?|finish\w*|to|until|stop\w*|check out)\b/,
    ],
    third: span,
  },
  { names: [/^(?:x|x [01]|left|x min|min x)$/, /^(?:width|w)$/, /^(?:x 2|right|x max|max x)$/], third: span },
  { names: [/^(?:y|y [01]|top|y min|min y)$/, /^(?:height|h)$/, /^(?:y 2|bottom|y max|max y)$/], third: span },
  {
    names: [/\b(?:net|subtotal)\b/, /^(?:tax|vat)\b(?!.*(?:rate|percent|pct|bps))/, /\b(?:gross|total)\b/],
    third: sum,
  },
  {
    names: [
      /\b(?:used|spent|consumed|sold|booked)\b/,
      /\b(?:remaining|free|available|left)\b/,
      /\b(?:quota|total|capacity|limit|budget)\b/,
    ],
    third: sum,
  },
  { names: [/^(?:input|prompt) tokens$/, /^(?:output|completion) tokens$/, /^total(?: tokens)?$/], third: sum },
  { names: [/^(?:quantity|qty)$/, /^unit\b/, /\btotal\b/], third: (a, b) => [a * b], isProduct: true },
  {
    names: [/^page(?: number| index)?$/, /^(?:page size|per page|limit)$/, /^(?:offset|skip)$/],
    third: (page, size, [leaf]) => [originOf(leaf) ?? [0, 1]].flat().map((origin) => (page - origin) * size),
    isProduct: true,
  },
];

/** A field that is worked out from two others, as an end is from a start and a length, agrees with them. */
export const rightFormulas: Expectation = function* (survey) {
  for (const trace of survey.traces) {
    const { sources } = trace;
    for (const [flow] of groupedBy(trace.flows, ({ to }) => to)) {
      const { from, to } = flow;
      if (labelOf(from).name === labelOf(to).name && survey.isDirect(flow)) continue;
      const siblings = sources.filter((leaf) => leaf.above?.spot === from.above?.spot);
      for (const formula of describedBy(to) ?? FORMULAS) {
        const leaves = castOf(formula, to, siblings);

        // With a third ingredient, such as a discount, the formula is another.
        if (leaves === undefined || survey.ingredientsOf(flow).length > 1 || holds(formula, leaves, to)) continue;
        const given = leaves.filter((leaf) => leaf !== to);
        const spelt = given.map((leaf) => `${describeValue(leaf.value)} at ${nameOf(leaf)}`).join(" and ");
        const deed = `gives ${describeValue(to.value)} at ${nameOf(to)}, which does not follow from ${spelt}`;
        yield { kind: "conversion", sources: given, run: trace, shown: [to.segments], deed };
      }
    }
  }
};

/** The formula in a description that is nothing but `Gross minus fee` or the like. */
function describedBy(leaf: Leaf): [Formula] | undefined {
  const { name, text } = labelOf(leaf);
  const [, a, sign, b] = /^(?:the )?([a-z ]+) (plus|minus|\+|-) (?:the )?([a-z ]+)\.?$/i.exec(text) ?? [];
  if (a === undefined || b === undefined) return undefined;
  const [own, first, second] = [name, a, b].map((words) => new RegExp(`^${wordsOf(words).join(" ")}\\b`)) as [
    RegExp,
    RegExp,
    RegExp,
  ];
  return [{ names: /plus|\+/i.test(`${sign}`) ? [first, second, own] : [own, second, first], third: sum }];
}

/** The target in one role, where the artifact has no such field, and a field of the artifact in each of the others. */
function castOf({ names }: Formula, target: Leaf, siblings: readonly Leaf[]): Trio<Leaf> | undefined {
  const plays = (leaf: Leaf, role: RegExp) => role.test(wordsOf(labelOf(leaf).name).join(" "));
  const cast = names.map((role) => [...siblings, target].filter((leaf) => plays(leaf, role)));
  const leaves = cast.flat();
  const isWhole = cast.every(({ length }) => length === 1) && new Set(leaves).size === 3 && leaves.includes(target);
  return isWhole ? (leaves as unknown as Trio<Leaf>) : undefined;
}

function holds({ third, isProduct }: Formula, leaves: Trio<Leaf>, target: Leaf): boolean {
  const unit = unitOf(leaves[1]);
  const amounts = leaves.map((leaf, index) => {
    const time = timeAt(leaf, leaf.value ?? null);
    if (time) return converted({ amount: time.instant, units: ["ms"] }, unit)[0];
    if (typeof leaf.value !== "number") return undefined;
    const own = unitOf(leaf);
    const isBare = own.units.length + unit.units.length === 0 || (isProduct && index === 0);
    return isBare ? leaf.value : converted({ ...own, amount: leaf.value }, unit)[0];
  });
  const [a, b, c] = amounts;
  if (a === undefined || b === undefined || c === undefined) return true;
  // A function may cut a negative result off at zero, or order the two ends first.
  if (target === leaves[1] ? c < a && b >= 0 : target.value === 0 && !isProduct && a + b > c) return true;
  const isRounded =
    Number.isInteger(target.value) && !(amounts.every(Number.isInteger) && !(isProduct && target !== leaves[2]));
  const grain =
    typeof target.value === "string"
      ? converted({ amount: 1, units: ["s"] }, unit)[0]
      : isRounded
        ? (converted({ ...unitOf(target), amount: 1 }, unit)[0] ?? 1)
        : 0.005;
  const slack = Math.max(
    (grain ?? 0) * (isProduct && target !== leaves[2] ? Math.max(a, b) + 1 : 1),
    1e-12 * Math.abs(c),
  );
  return third(a, b, leaves).some(
    (expected) => Math.abs(expected - c) < slack * 1.001 - (isRounded ? 0.002 * slack : 0),
  );
}

/** A new count is the length of its list, and a new position is the item's, from where the schema starts to count. */
export const rightCounts: Expectation = function* ({ traces, routes, reader }) {
  const fed = new Set([...routes.values()].flatMap(([flow]) => (flow ? fieldOf(flow.to) : [])));
  for (const trace of traces) {
    for (const leaf of trace.targets) {
      if (typeof leaf.value !== "number" || leaf.above === undefined || fed.has(fieldOf(leaf))) continue;
      const words = wordsOf(labelOf(leaf).name);
      const index = leaf.segments.at(-2);
      const origin = /^(?:position|index|rank|order|ordinal|sequence|seq|(?:\w+ )?number)$/.test(words.join(" "))
        ? originOf(leaf)
        : undefined;
      const counted = words.filter((word) => !/^(?:count|num|number|of|total)$/.test(word));
      const isCount = words.includes("count") || words[0] === "num";
      const lists = !isCount
        ? []
        : trace.targets.filter((each) => each.above?.spot === leaf.above?.spot && Array.isArray(each.value));
      const [list, ...others] = lists.filter(
        (each) =>
          counted.length === 0 || matches(rootsOf(counted.join(" ")), rootsOf(labelOf(each).name)) >= counted.length,
      );
      const expected =
        typeof index === "number" && origin !== undefined
          ? index + origin
          : others.length === 0
            ? (list?.value as unknown[] | undefined)?.length
            : undefined;
      if (expected === undefined || expected === leaf.value || reader.labelPaths.includes(leaf.path)) continue;
      const isTally = origin === undefined;
      // A count may take in what lies deeper, or only some of the items.
      if (
        isTally
          ? /descend|nested|recurs|distinct|unique|only|includ/i.test(labelOf(leaf).text)
          : Math.abs(expected - leaf.value) !== 1 || index !== 0
      )
        continue;
      const deed = `gives ${leaf.value} at ${nameOf(leaf)}, where ${list && isTally ? `${nameOf(list)} has ${expected} items` : `the first item is number ${expected}`}`;
      yield { kind: "conversion", sources: [], added: leaf, run: trace, shown: [leaf.segments], deed };
    }
  }
};
