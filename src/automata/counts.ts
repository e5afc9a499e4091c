import { END, type Expression, repeat, START, sequence } from "./expression.js";

/** The strings that an expression matches and whose lengths are within bounds. */
export interface Language {
  readonly expression: Expression;
  readonly minLength: number;
  readonly maxLength: number;
}

/** Up to here, a count is as cheap in states as in lengths. */
const SMALL_COUNT = 16;

/** `^x[a-z]{1,65535}$` is `^x[a-z]*$` with 2 to 65536 characters, which takes no state for each round. */
export function withCountAsLength(expression: Expression): Language {
  const unbounded = { expression, minLength: 0, maxLength: Infinity };
  if (expression.kind !== "sequence" || expression.items[0] !== START || expression.items.at(-1) !== END)
    return unbounded;
  const lengths = { minLength: expression.shortest, maxLength: expression.longest };
  const varying = expression.items.filter((item) => item.shortest !== item.longest);
  const count = (varying.length > 0 ? varying : expression.items).find(isLargeCount);
  if (count?.kind !== "repeat" || varying.length > 1) return { expression, ...lengths };
  const items = expression.items.map((item) => (item === count ? repeat(count.body, 0, Infinity) : item));
  return { expression: sequence(items), ...lengths };
}

function isLargeCount(item: Expression): boolean {
  if (item.kind !== "repeat" || item.body.shortest === 0 || item.body.shortest !== item.body.longest) return false;
  return (item.max === Infinity ? item.min : item.max) > SMALL_COUNT;
}
