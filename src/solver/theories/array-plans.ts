import { gather } from "../../collections/groups.js";
import type { Claim, Goal } from "../claims.js";
import type { Inquiry } from "../context.js";

/** "At least `limit`" or "at most `limit`" of the items from index `from` on meet the claim. */
export interface Counter {
  readonly from: number;
  readonly claim: Claim;
  readonly limit: number;
  readonly isDemand: boolean;
}

/** Arrays with a goal for each position of a prefix, and one for the tail. Every counter starts within the prefix or at its end. */
export interface Layout {
  readonly prefix: readonly Goal[];
  readonly tail: Goal;
  readonly min: number;
  readonly max: number;
  readonly counters: readonly Counter[];
}

/** A run of items with one goal, and what is then left of each demand and allowance. */
interface Run {
  readonly goal: Goal;
  readonly length: number;
  readonly left: readonly number[];
}

/** An open run holds its generators until the plan is complete, so it costs more in memory than in time. */
const STEPS_PER_RUN = 50;

export function goalAt({ prefix, tail }: Layout, index: number): Goal {
  return prefix[index] ?? tail;
}

/**
 * Plans for an array: a possible goal for each item, such that any values for them meet the counters. Any array of
 * the layout follows some plan once its tail is reordered and cut short, so no plan means no array. Unless `every`
 * plan is wanted, a state that led to none is not explored twice.
 */
export function* plans(layout: Layout, inquiry: Inquiry, every: boolean): Generator<Goal[]> {
  const { counters, min, max } = layout;
  const { meter } = inquiry.context;
  const explored = new Set<string>();
  const path: { end: number; run: Run; options?: Iterator<Run> }[] = [
    { end: 0, run: { goal: [], length: 0, left: counters.map(({ limit }) => limit) } },
  ];
  for (let last = path.at(-1); last !== undefined; last = path.at(-1)) {
    meter.spend(6 + 2 * counters.length);
    const { end, run } = last;
    if (last.options === undefined) {
      const needed = Math.max(
        min - end,
        ...counters.map(({ isDemand }, i) => (isDemand ? (run.left[i] as number) : 0)),
      );
      const state = `${end} ${run.left}`;
      if (needed <= 0) {
        meter.spend(end);
        yield gather(path, (step) => new Array<Goal>(step.run.length).fill(step.run.goal));
      }
      if (needed <= 0 || end + needed > max || explored.has(state)) {
        path.pop();
        continue;
      }
      if (!every) explored.add(state);
      meter.spend(STEPS_PER_RUN);
      last.options = runsAt(end, run.left, layout, inquiry);
    }
    const next = last.options.next();
    if (next.done) path.pop();
    else path.push({ end: end + next.value.length, run: next.value });
  }
}

function* runsAt(index: number, left: readonly number[], layout: Layout, inquiry: Inquiry): Generator<Run> {
  const { counters } = layout;
  const inTail = index >= layout.prefix.length;
  // The order of the tail is free, so its next item may as well serve the first demand that is still open.
  const served = inTail ? counters.findIndex(({ isDemand }, i) => isDemand && left[i] !== 0) : -1;

  function* choose(i: number, goal: Goal, after: readonly number[]): Generator<Run> {
    const counter = counters[i];
    inquiry.context.meter.spend(4);
    if (counter === undefined) {
      yield { goal, length: 1, left: after };
      return;
    }
    const remaining = left[i] as number;
    if (index < counter.from || (counter.isDemand && remaining === 0)) return yield* choose(i + 1, goal, after);
    const counted = after.with(i, remaining - 1);
    const narrowed = [...goal, counter.isDemand ? counter.claim : -counter.claim];
    if (inquiry.isPossible(narrowed)) yield* choose(i + 1, narrowed, counter.isDemand ? counted : after);
    // Left free, the item is assumed to do the worst: miss the demand, or use up the allowance.
    if (counter.isDemand ? i !== served : remaining > 0) yield* choose(i + 1, goal, counter.isDemand ? after : counted);
  }

  const base = goalAt(layout, index);
  if (inTail && served < 0) {
    const allowances = counters.filter(({ isDemand }) => !isDemand);
    const padding = [...base, ...allowances.map(({ claim }) => -claim)];
    if (inquiry.isPossible(padding)) yield { goal: padding, length: layout.min - index, left };
    if (allowances.length === 0) return;
  }
  if (inquiry.isPossible(base)) yield* choose(0, base, left);
}
