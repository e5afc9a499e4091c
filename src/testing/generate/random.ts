import { Random } from "fast-check";
import { xorshift128plus } from "pure-rand/generator/xorshift128plus";
import type { JsonValue } from "../../json/value.js";

export type { Random };

export function seeded(seed: number): Random {
  const generator = xorshift128plus(seed);
  // The first numbers of neighbouring seeds are alike.
  generator.jump();
  return new Random(generator);
}

/**
 * Builds a value of one space, or nothing where it finds none. `size` is roughly how many values may go into it;
 * from zero down, only what is required does. The result depends on the arguments alone, so a seed replays.
 */
export type Draw = (random: Random, size: number) => JsonValue | undefined;

export function pick<T>(random: Random, items: readonly T[]): T {
  return items[random.nextInt(0, items.length - 1)] as T;
}

export function oneIn(random: Random, times: number): boolean {
  return random.nextInt(1, times) === 1;
}

/** The size of each of `parts` nested values, after `used` has gone into their parent. */
export function share(size: number, used: number, parts: number): number {
  return size <= 0 ? size - 1 : Math.max(0, Math.floor((size - used) / Math.max(1, parts)));
}

export function lazily(build: () => Draw): Draw {
  let draw: Draw | undefined;
  return (random, size) => {
    draw ??= build();
    return draw(random, size);
  };
}
