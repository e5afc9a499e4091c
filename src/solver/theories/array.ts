import type { ExactValue } from "../../json/value.js";
import type { Claim, Goal } from "../claims.js";
import { type Context, Inquiry, type Theory } from "../context.js";
import { EMPTY, found, MAX_WITNESS_SIZE, TOO_LARGE, unknown } from "../outcome.js";
import type { Term } from "../terms.js";
import { type Counter, goalAt, type Layout, plans } from "./array-plans.js";
import { DistinctValues } from "./distinct.js";
import { sizeRange } from "./size.js";

/** Planning takes a level of the call stack for each. */
const MAX_COUNTERS = 250;

/** An array is a prefix, a tail and a length; negated `items` and `contains` are counters over the positions. */
export const solveArray: Theory = (atoms, context) => {
  const { terms, meter } = context;
  const layout = layOut(atoms, context);
  const inquiry = new Inquiry(context);
  if (isPlainlyEmpty(layout, inquiry)) return EMPTY;
  if (layout.min > MAX_WITNESS_SIZE) return unknown(sizeRange(atoms, terms).origin, TOO_LARGE);

  if (layout.counters.length > MAX_COUNTERS) return unknown(meter.focus, "too many conditions count the same items");

  const uniqueness = atoms.find((atom) => terms.formula(atom).kind === "unique");
  if (uniqueness !== undefined) meter.focus = terms.origin(uniqueness);
  const build = uniqueness === undefined ? anyArray : uniqueness > 0 ? uniqueArray : repeatingArray;
  const items = build(layout, inquiry);
  return items === undefined ? inquiry.failure() : found(items);
};

function layOut(atoms: readonly Term[], { terms, meter }: Context): Layout {
  let { min, max } = sizeRange(atoms, terms);
  const formulas = atoms.map((term) => terms.formula(term));
  const fixed = formulas.reduce(
    (length, atom) => Math.max(length, atom.kind === "item" ? atom.index + 1 : atom.kind === "count" ? atom.from : 0),
    0,
  );
  meter.spend(fixed);
  const goals = Array.from({ length: fixed + 1 }, (): Claim[] => []);
  const counters: Counter[] = [];
  formulas.forEach((atom, i) => {
    const holds = (atoms[i] as Term) > 0;
    if (atom.kind === "item") {
      goals[atom.index]?.push(holds ? atom.claim : -atom.claim);
      if (!holds) min = Math.max(min, atom.index + 1);
    } else if (atom.kind === "count" && !holds && atom.min === 1) {
      meter.spend(fixed);
      for (const goal of goals.slice(atom.from)) goal.push(-atom.claim);
    } else if (atom.kind === "count") {
      counters.push({ from: atom.from, claim: atom.claim, limit: holds ? atom.min : atom.min - 1, isDemand: holds });
      if (holds) min = Math.max(min, atom.from + atom.min);
    } else if (atom.kind === "unique" && !holds) {
      min = Math.max(min, 2);
    }
  });
  return { prefix: goals.slice(0, -1), tail: goals.at(-1) as Goal, min, max, counters };
}

/** Tests each need alone, so that one that cannot be met is not rediscovered under every way to meet the others. */
function isPlainlyEmpty(layout: Layout, inquiry: Inquiry): boolean {
  if (layout.min > layout.max) return true;
  const goals = [...layout.prefix, layout.tail];
  const isHopeless = ({ from, claim, isDemand }: Counter): boolean =>
    isDemand && goals.slice(from, layout.max).every((goal) => inquiry.isProvedEmpty([...goal, claim]));
  return layout.counters.some(isHopeless) || goals.slice(0, layout.min).some((goal) => inquiry.isProvedEmpty(goal));
}

function anyArray(layout: Layout, inquiry: Inquiry): ExactValue[] | undefined {
  const [plan] = plans(layout, inquiry, false);
  const values = new Map([...new Set(plan)].map((goal) => [goal, inquiry.find(goal) as ExactValue]));
  return plan?.map((goal) => values.get(goal) as ExactValue);
}

function uniqueArray(layout: Layout, inquiry: Inquiry): ExactValue[] | undefined {
  const distinct = new DistinctValues(inquiry);
  for (const plan of plans(layout, inquiry, true)) {
    const items = distinct.choose(plan);
    if (items !== undefined) return items;
  }
  return undefined;
}

/** Two positions share a value. In the tail any will do, so only its first two are tried. */
function repeatingArray(layout: Layout, inquiry: Inquiry): ExactValue[] | undefined {
  const fixed = layout.prefix.length;
  for (let second = 1; second <= fixed + 1 && second < layout.max; second++) {
    for (let first = second > fixed ? fixed : 0; first < second; first++) {
      const both = [...goalAt(layout, first), ...goalAt(layout, second)];
      for (const shared of profiles(both, layout.counters, inquiry)) {
        inquiry.context.meter.spend(fixed);
        const prefix = Array.from({ length: Math.max(fixed, second + 1) }, (_, index) =>
          index === first || index === second ? shared : goalAt(layout, index),
        );
        const items = anyArray({ ...layout, prefix, min: Math.max(layout.min, second + 1) }, inquiry);
        if (items !== undefined) return items.with(second, items[first] as ExactValue);
      }
    }
  }
  return undefined;
}

/** The possible refinements of a goal that decide every counter, so that all their values count alike. */
function* profiles(goal: Goal, counters: readonly Counter[], inquiry: Inquiry): Generator<Goal> {
  if (!inquiry.isPossible(goal)) return;
  const [counter, ...rest] = counters;
  if (counter === undefined) yield goal;
  else for (const claim of [counter.claim, -counter.claim]) yield* profiles([...goal, claim], rest, inquiry);
}
