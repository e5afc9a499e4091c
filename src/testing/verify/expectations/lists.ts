import { formatPointer } from "../../../json/pointer.js";
import { ancestry, type Spot } from "../../space/spots.js";
import { labelOf, nodesOf } from "../meaning/labels.js";
import { fieldOf, isTuple, keyOf, type Leaf } from "../trace/leaves.js";
import { groupedBy, pairsOf, type Survey } from "../trace/survey.js";
import type { Flow, Trace } from "../trace/trace.js";
import { covering, type Expectation, nameOf, type Objection } from "./expectation.js";
import { compositesOf } from "./positions.js";

/** Two items of one list, in their old order, and whether the result has them in that order. */
interface Sighting {
  readonly trace: Trace;
  readonly flows: readonly [Flow, Flow];
  readonly from: Spot;
  readonly to: Spot;
  readonly isKept: boolean;
}

/** The items on the way to a leaf, the innermost first. */
function itemsOf(leaf: Leaf): Spot[] {
  return ancestry(leaf).filter(
    ({ segments, above }) => typeof segments.at(-1) === "number" && above?.here.prefixLength === 0,
  );
}

const holderOf = (item: Spot): Spot => item.above?.spot ?? item;
const indexOf = (item: Spot): number => item.segments.at(-1) as number;

/** A list keeps its order, unless the schemas say that it has none, or another. */
export const itemsInOrder: Expectation = function* (survey) {
  const sightings = survey.traces.flatMap((trace) => [...sightingsIn(survey, trace)]);
  for (const group of groupedBy(
    sightings,
    ({ flows: [flow], from }) => `${fieldOf(from)} ${fieldOf(flow.from)} ${fieldOf(flow.to)}`,
  )) {
    const moved = group.find(({ isKept }) => !isKept);
    const { trace, flows, from, to } = moved ?? group[0];
    const [old, now] = [from, to].map((list) =>
      `${labelOf(list).name.replace(/(?=[A-Z])|_/g, " ")} ${labelOf(list).text}`.toLowerCase(),
    ) as [string, string];
    // A list of a fixed size may be a tuple, whose items the schemas name in another order.
    if (old !== now && [from, to].every(({ space }) => isTuple(space))) continue;
    const turn = directionIn(old) * directionIn(now);
    const isReversal = group.every(({ isKept }) => !isKept) && group.length > 2;
    const objection = (deed: string): Objection => ({
      kind: "placement",
      sources: [from],
      run: trace,
      shown: flows.map((flow) => flow.to.segments),
      deed,
    });
    if (moved === undefined) {
      if (turn < 0)
        yield objection(
          `keeps the order of ${nameOf(from)}, where the description of ${nameOf(to)} has it the other way round`,
        );
      continue;
    }
    const speaksOfOrder = (text: string) =>
      directionIn(text) !== 0 ||
      /\b(?:sort|order(?:ed)? by|alphabetic|canonical|revers|group|first\b|last\b)/.test(text);
    if (
      turn < 0 ||
      (speaksOfOrder(now) &&
        (isReversal ? turn === 0 && old !== now : old !== now || /sort|order(?:ed)? by|alphabetic/.test(now)))
    )
      continue;
    const isSet =
      [from, to].some((list) => nodesOf(list).some((node) => node.uniqueItems)) &&
      !/\bin\b.*\border|preference|priority/.test(old);
    const isOrderless =
      /unordered|(?:any|no|arbitrary)(?: \w+)? order|order (?:is not|does not|doesn't|has no|carries no|is irrelevant|is insignificant)|\bset of/.test(
        `${old} ${now}`,
      );
    if (isOrderless || (isSet && !isReversal) || covering(survey.reader.loses, from)) continue;
    yield objection(
      `${isReversal ? "reverses" : "changes"} the order of ${nameOf(from)}${[fieldOf(from), `${fieldOf(from)}/*`].includes(fieldOf(flows[0].from)) ? "" : `, as ${nameOf(flows[0].from)} shows`}`,
    );
  }
};

function* sightingsIn(survey: Survey, trace: Trace): Iterable<Sighting> {
  // Sorting one field apart from the others makes each item depend on all. Then a value shows where it went.
  const isCopy = ({ from, to }: Flow) =>
    from.value === to.value &&
    !trace.flows.some(
      (other) => other.from !== from && other.from.path === from.path && other.from.value === from.value,
    );
  const direct = trace.flows.filter(
    (flow) =>
      survey.isDirect(flow) ||
      (survey.partnersOf(flow).every((leaf) => fieldOf(leaf) === fieldOf(flow.from)) && isCopy(flow)),
  );
  for (const group of groupedBy(direct, ({ from, to }) => `${from.path} ${to.path} ${to.isKey}`)) {
    for (const [a, b] of pairsOf(group.slice(0, 12))) {
      const [from, to] = [forkOf(a.from, b.from), forkOf(a.to, b.to)];
      // Grouping puts the items into lists of their own, in an order that says nothing.
      if (!from || !to || itemsOf(a.to).length > itemsOf(a.from).length) continue;
      // Rows that become columns keep the order within each.
      if (
        a.from.segments.filter((segment, depth) => segment !== b.from.segments[depth]).length > 1 &&
        itemsOf(a.to).length > 1
      )
        continue;
      yield { trace, flows: [a, b], from: from.list, to: to.list, isKept: from.isRising === to.isRising };
    }
  }
  for (const { whole, side, parts } of compositesOf(trace)) {
    for (const [a, b] of typeof whole.value === "string" ? pairsOf(parts.slice(0, 4)) : []) {
      const fork = a[side].path === b[side].path ? forkOf(a[side], b[side]) : undefined;
      if (!fork) continue;
      const [from, to] = side === "from" ? [fork.list, whole] : [whole, fork.list];
      yield { trace, flows: [a, b], from, to, isKept: fork.isRising };
    }
  }
}

/** The list in whose items the ways to two leaves part. */
function forkOf(a: Leaf, b: Leaf): { list: Spot; isRising: boolean } | undefined {
  const depth = a.segments.findIndex((segment, index) => segment !== b.segments[index]);
  const item = itemsOf(a).find(({ segments }) => segments.length === depth + 1);
  return item && { list: holderOf(item), isRising: indexOf(item) < Number(b.segments[depth]) };
}

function directionIn(text: string): number {
  if (
    /descending|reverse.chrono|(?:newest|latest|recent|highest|largest|innermost)(?: \w+)? (?:first|to)|(?:oldest|earliest)(?: \w+)? last/.test(
      text,
    )
  )
    return -1;
  return /ascending|chronological|(?:oldest|earliest|lowest|smallest|outermost)(?: \w+)? (?:first|to)|(?:newest|latest|recent)(?: \w+)? last/.test(
    text,
  )
    ? 1
    : 0;
}

/** What one item holds, or parallel lists hold at one index, arrives in one item or entry. */
export const itemsKeptWhole: Expectation = function* (survey) {
  const entryOf = (leaf: Leaf) => ancestry(leaf).find((spot) => keyOf(spot) !== undefined || itemsOf(spot)[0] === spot);
  const sizeOf = (entry: Spot) => Object.keys(holderOf(entry).value ?? {}).length;
  for (const trace of survey.traces) {
    const placed = trace.flows.flatMap((flow) => {
      const [from, to] = [entryOf(flow.from), entryOf(flow.to)];
      return from &&
        to &&
        sizeOf(from) === sizeOf(to) &&
        survey.isDirect(flow) &&
        survey.targetsOf(flow.from).size === 1
        ? { flow, from, to }
        : [];
    });
    for (const [a, ...others] of groupedBy(
      placed,
      ({ from, to }) => `${from.segments.at(-1)} ${formatPointer(holderOf(to).segments)}`,
    )) {
      const b = others.find(
        ({ flow, to }) => to.segments.at(-1) !== a.to.segments.at(-1) && fieldOf(flow.to) !== fieldOf(a.flow.to),
      );
      if (b === undefined) continue;
      const deed = `parts ${nameOf(a.flow.from)} from the ${nameOf(b.flow.from)} that it goes with: they arrive in different entries of ${nameOf(holderOf(a.to))}`;
      yield {
        kind: "placement",
        sources: [a.flow.from, b.flow.from],
        run: trace,
        shown: [a.flow.to.segments, b.flow.to.segments],
        deed,
      };
    }
  }
};
