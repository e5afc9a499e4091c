import { ancestry, type Spot } from "../../space/spots.js";
import { labelOf, nodesOf } from "../meaning/labels.js";
import { forkOf } from "../trace/forks.js";
import { fieldOf, isTuple, keyOf, type Leaf } from "../trace/leaves.js";
import { groupedBy, pairsOf, type Survey } from "../trace/survey.js";
import type { Flow, Trace } from "../trace/trace.js";
import { type Expectation, isCovered, nameOf } from "./expectation.js";

const DESCENDING =
  /descending|reverse.chrono|(?:newest|latest|recent|highest|largest|innermost)(?: \w+)? (?:first|to)|(?:oldest|earliest)(?: \w+)? last/;
const ASCENDING =
  /ascending|chronological|(?:oldest|earliest|lowest|smallest|outermost)(?: \w+)? (?:first|to)|(?:newest|latest|recent)(?: \w+)? last/;
const SORTED = /sort|order(?:ed)? by|alphabetic/;
const ARRANGED = /\b(?:canonical|revers|group|first\b|last\b)/;
const ORDERLESS =
  /unordered|(?:any|no|arbitrary)(?: \w+)? order|order (?:is not|does not|doesn't|has no|carries no|is irrelevant|is insignificant)|\bset of/;

const directionIn = (text: string): number => (DESCENDING.test(text) ? -1 : Number(ASCENDING.test(text)));
const saidOf = (list: Spot) => `${labelOf(list).name.replace(/(?=[A-Z])|_/g, " ")} ${labelOf(list).text}`.toLowerCase();

/** A list, or a text of items, keeps its order, unless the schemas say that it has none, or another. */
export const itemsInOrder: Expectation = function* (survey) {
  const all = survey.traces.flatMap((trace) => [...itemPairsIn(survey, trace)]);
  for (const pairs of groupedBy(all, ({ from, a }) => `${fieldOf(from)} ${fieldOf(a.from)} ${fieldOf(a.to)}`)) {
    const { run, a, b, from, to, isKept } = pairs.find((pair) => !pair.isKept) ?? pairs[0];
    const [old, now] = [saidOf(from), saidOf(to)];
    // A list of a fixed size may be a tuple, whose items the schemas name in another order.
    if (old !== now && isTuple(from.space) && isTuple(to.space)) continue;
    const turn = directionIn(old) * directionIn(now);
    const objection = { kind: "placement", about: [from], run, shown: [a.to, b.to] } as const;
    if (isKept && turn < 0) {
      const deed = `keeps the order of ${nameOf(from)}, where the description of ${nameOf(to)} has it the other way round`;
      yield { ...objection, deed };
    }
    if (isKept || turn < 0 || ORDERLESS.test(`${old} ${now}`) || isCovered(survey.reader.loses, from)) continue;

    const isReversal = pairs.length > 2 && pairs.every((pair) => !pair.isKept);
    const isReordered = old !== now && (directionIn(now) !== 0 || SORTED.test(now) || ARRANGED.test(now));
    const isSet =
      [from, to].flatMap(nodesOf).some((node) => node.uniqueItems) && !/\bin\b.*\border|preference|priority/.test(old);
    if (isReversal ? isReordered && turn === 0 : isReordered || isSet || SORTED.test(now)) continue;
    const proof = [fieldOf(from), `${fieldOf(from)}/*`].includes(fieldOf(a.from)) ? "" : `, as ${nameOf(a.from)} shows`;
    yield { ...objection, deed: `${isReversal ? "reverses" : "changes"} the order of ${nameOf(from)}${proof}` };
  }
};

/** The flows from two items of one list to two items of another, and whether the result has them in their order. */
function* itemPairsIn(survey: Survey, run: Trace) {
  const depthOf = ({ segments }: Leaf) => segments.filter((segment) => typeof segment === "number").length;
  for (const group of groupedBy(run.flows, ({ from, to }) => `${from.path} ${to.path} ${to.isKey}`)) {
    // Sorting one field apart from the others makes each item depend on all. Then a value shows where it went.
    const isCopy = ({ from, to }: Flow) =>
      from.value === to.value && !group.some((other) => other.from !== from && other.from.value === from.value);
    const isJoined = group.every(({ to }) => to === group[0].to);
    const isOwn = (flow: Flow) => survey.routeOf(flow).partners.every((leaf) => fieldOf(leaf) === fieldOf(flow.from));
    const plain = group.filter((flow) => survey.isDirect(flow) || isJoined || (isOwn(flow) && isCopy(flow)));
    for (const [a, b] of pairsOf(plain.slice(0, 12))) {
      const [from, to] = [forkOf(a, b, "from"), forkOf(a, b, "to")];
      if (!from || !to || [from, to].some(({ whole }) => nodesOf(whole).some((node) => node.prefixItems))) continue;
      // Grouping puts the items into lists of their own, in an order that says nothing.
      const isGrouped = a.from !== b.from && depthOf(a.to) > depthOf(a.from);
      // Rows that become columns keep the order within each.
      const isAcross = a.from.segments.filter((segment, depth) => segment !== b.from.segments[depth]).length > 1;
      if (isGrouped || (isAcross && depthOf(a.to) > 1)) continue;
      yield { run, a, b, from: from.whole, to: to.whole, isKept: from.isRising === to.isRising };
    }
  }
}

/** What one entry holds, or parallel lists hold at one index, arrives in one entry, even where order means nothing. */
export const itemsKeptWhole: Expectation = function* (survey) {
  for (const run of survey.traces) {
    const moves = run.flows.flatMap((flow) => {
      const isOnly = survey.isDirect(flow) && survey.routesAt("from", flow.from).length === 1;
      // A pair such as `[key, value]` is one entry, and no list of two.
      const { above } = flow.to;
      const target = above && Array.isArray(above.spot.value) && isTuple(above.here) ? above.spot : flow.to;
      const [from, to] = isOnly ? [entryAround(flow.from), entryAround(target)] : [];
      return from && to && from.size === to.size ? { flow, key: `${from.key} ${to.holder.segments}`, to } : [];
    });
    for (const [a, ...others] of groupedBy(moves, ({ key }) => key)) {
      const b = others.find(({ flow, to }) => to.key !== a.to.key && fieldOf(flow.to) !== fieldOf(a.flow.to));
      if (b === undefined) continue;
      const deed = `parts ${nameOf(a.flow.from)} from the ${nameOf(b.flow.from)} that it goes with: they arrive in different entries of ${nameOf(a.to.holder)}`;
      yield { kind: "placement", about: [a.flow.from, b.flow.from], run, shown: [a.flow.to, b.flow.to], deed };
    }
  }
};

/** The innermost list or map that holds a leaf, with its size and the leaf's index or key in it. */
function entryAround(leaf: Leaf) {
  const isItem = ({ segments, above }: Spot) => typeof segments.at(-1) === "number" && above?.here.prefixLength === 0;
  const entry = ancestry(leaf).find((spot) => isItem(spot) || keyOf(spot));
  const holder = entry?.above?.spot;
  return holder && { holder, key: entry.segments.at(-1), size: Object.keys(holder.value ?? {}).length };
}
