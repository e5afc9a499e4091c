/** A seeded source of choices (mulberry32), for generators that are too hot for fast-check. */
export class Random {
  constructor(private state: number) {}

  /** A whole number from 0 up to, but not including, `bound`. */
  readonly below = (bound: number): number => {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * bound);
  };

  oneIn(odds: number): boolean {
    return this.below(odds) === 0;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  list<T>(least: number, most: number, make: () => T): T[] {
    return Array.from({ length: least + this.below(most - least + 1) }, make);
  }

  /** At least one of the items, each at most once. */
  some<T>(items: readonly T[], most: number): T[] {
    return [...new Set(this.list(1, most, () => this.pick(items)))];
  }
}
