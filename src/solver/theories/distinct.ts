import { remembered } from "../../collections/once.js";
import type { ExactValue } from "../../json/value.js";
import type { Goal } from "../claims.js";
import type { Inquiry } from "../context.js";
import { Pool } from "./pool.js";

interface Slot {
  readonly pool: Pool;
  index: number;
}

/** Gives each goal a value that no other has, by bipartite matching: a goal takes a value from one that has a spare. */
export class DistinctValues {
  readonly #pools = new Map<string, Pool>();

  constructor(private readonly inquiry: Inquiry) {}

  choose(goals: readonly Goal[]): ExactValue[] | undefined {
    const { meter } = this.inquiry.context;
    const owners = new Map<string, Slot>();
    /** A value that is taken stays taken, so each pool's search for a free one goes on where it stopped. */
    const cursors = new Map<Pool, number>();
    const take = (slot: Slot, index: number): true => {
      slot.index = index;
      owners.set(slot.pool.keys[index] as string, slot);
      return true;
    };
    const place = (slot: Slot, visited: Set<Pool>): boolean => {
      const { pool } = slot;
      if (visited.has(pool)) return false;
      visited.add(pool);
      let free = cursors.get(pool) ?? 0;
      while (pool.has(free) && owners.has(pool.keys[free] as string)) free++;
      cursors.set(pool, free);
      if (pool.has(free)) return take(slot, free);
      meter.spend(pool.keys.length);
      meter.descend();
      const isPlaced = pool.keys.some((key, index) => place(owners.get(key) as Slot, visited) && take(slot, index));
      meter.ascend();
      return isPlaced;
    };
    meter.spend(4 * goals.length);
    const slots = goals.map((goal): Slot => ({ pool: this.#poolFor(goal), index: -1 }));
    if (!slots.every((slot) => place(slot, new Set()))) return undefined;
    return slots.map(({ pool, index }) => pool.values[index] as ExactValue);
  }

  #poolFor(goal: Goal): Pool {
    return remembered(this.#pools, goal.join(), () => new Pool(goal, this.inquiry));
  }
}
