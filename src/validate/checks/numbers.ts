import { compareNumbers, Decimal, isMultipleOf, type Numeric } from "../../json/decimal.js";
import type { SchemaNode } from "../../schema/node.js";
import { NUMBER } from "../../schema/types.js";
import { Check } from "./check.js";

const BOUNDS = [
  { keyword: "minimum", side: 1, isClosed: true, words: "at least" },
  { keyword: "exclusiveMinimum", side: 1, isClosed: false, words: "greater than" },
  { keyword: "maximum", side: -1, isClosed: true, words: "at most" },
  { keyword: "exclusiveMaximum", side: -1, isClosed: false, words: "less than" },
] as const;

export function addNumberChecks(checks: Check[], node: SchemaNode): void {
  for (const { keyword, side, isClosed, words } of BOUNDS) {
    const bound = node[keyword];
    if (bound === undefined) continue;
    // Of all doubles, only the nearest to a bound needs exact arithmetic to place it.
    const nearest = Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, Decimal.from(bound).toNumber()));
    const offset = compareNumbers(nearest, bound) * side;
    const fits = offset > 0 || (offset === 0 && isClosed);
    const stock = BOUNDS.find((each) => each.side === side && each.isClosed === fits)?.keyword as string;
    const test = (value: number) => (value === nearest ? fits : (value - nearest) * side > 0);
    checks.push(new Check(keyword, NUMBER, test, () => `Must be ${words} ${bound}.`, { [stock]: nearest }));
  }
  const step = node.multipleOf;
  if (step !== undefined)
    checks.push(new Check("multipleOf", NUMBER, multiplesOf(step), () => `Must be a multiple of ${step}.`));
}

/** Where a value is a whole number of the step's last decimal place, of at most 15 digits, doubles are exact. */
function multiplesOf(step: Numeric): (value: number) => boolean {
  const { digits, exponent } = Decimal.from(step);
  if (exponent >= 0 || exponent < -15 || digits >= 10n ** 15n) return (value) => isMultipleOf(value, step);
  const scale = Number(`1e${-exponent}`);
  const units = Number(digits);
  return (value) => {
    const scaled = Math.round(value * scale);
    return Math.abs(scaled) < 1e15 && scaled / scale === value ? scaled % units === 0 : isMultipleOf(value, step);
  };
}
