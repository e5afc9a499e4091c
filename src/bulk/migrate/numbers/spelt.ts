import { Decimal } from "../../../json/decimal.js";
import { isExact } from "../../../json/parse/number.js";
import type { Segment } from "../../../json/pointer.js";
import { hasPlainPrototype, setOwn } from "../../../json/value.js";

/**
 * A number that JavaScript would write otherwise: `70.0`, which has another type than `70` to a reader in another
 * language, or `9007199254740993`, which no double holds. Operations move it as they do any `Decimal`.
 */
export class Spelt extends Decimal {
  readonly double: number;
  /** Whether the double is the number itself. */
  readonly isExact: boolean;

  constructor(readonly spelling: string) {
    const [double, exact] = [Number(spelling), isExact(spelling)];
    const { digits, exponent } = exact ? Decimal.from(double) : Decimal.parse(spelling);
    super(digits, exponent);
    this.double = double;
    this.isExact = exact;
  }

  toJSON(): number {
    return this.double;
  }
}

/** `path` holds good only during the call. */
type Replace = (number: number | Spelt, path: readonly Segment[]) => unknown;

/** A copy with each number replaced. What is no JSON container, such as a `Date` that a model made, stays. */
export function mapNumbers(value: unknown, replace: Replace, path: Segment[] = []): unknown {
  if (typeof value === "number" || value instanceof Spelt) return replace(value, path);
  if (typeof value !== "object" || value === null) return value;
  const within = (child: unknown, segment: Segment): unknown => {
    path.push(segment);
    const mapped = mapNumbers(child, replace, path);
    path.pop();
    return mapped;
  };
  if (Array.isArray(value)) return value.map(within);
  if (!hasPlainPrototype(value)) return value;
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value)) setOwn(copy, key, within((value as typeof copy)[key], key));
  return copy;
}

/** A copy in which only the numbers beyond a double are still `Spelt`. */
export function simplified(value: unknown): unknown {
  return mapNumbers(value, (number) => (number instanceof Spelt && number.isExact ? number.double : number));
}
