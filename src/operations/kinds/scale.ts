import { Decimal, isNumeric, type Numeric } from "../../json/decimal.js";
import type { Kind } from "../kind.js";
import type { Scale } from "../operation.js";
import { refuse } from "../refusal.js";

/** Up to this size, every integer has a double of its own, and so has every decimal with as few digits. */
const FIFTEEN_DIGITS = 1e15;

export const scale: Kind<Scale> = {
  compile({ by, per = 1 }) {
    const [top, bottom] = fractionOf(by, per).map(Number) as [number, number];
    return (value) => {
      if (Number.isInteger(value)) {
        const product = (value as number) * top;
        if (Math.abs(product) < FIFTEEN_DIGITS && product % bottom === 0) return product / bottom;
      }
      if (!isNumeric(value)) return value;
      const exact = scaled(value, by, per);
      // A number that came as a `Decimal` goes to a caller who can take one.
      if (typeof exact === "number" || (exact !== undefined && value instanceof Decimal)) return exact;
      return refuse("Converted to the other unit, this number would have to be rounded.");
    };
  },
  invert: ({ path, by, per = 1 }) => [{ op: "scale", path, by: per, per: by }],
};

/** `value × by / per`, or `undefined` where its decimals do not end. */
export function scaled(value: Numeric, by: Numeric, per: Numeric): Numeric | undefined {
  const [number, factor, divisor] = [Decimal.from(value), Decimal.from(by), Decimal.from(per)];
  // A divisor has fewer factors of two or five than it has bits.
  const places = divisor.digits.toString(2).length;
  const dividend = number.digits * factor.digits * 10n ** BigInt(places);
  if (dividend % divisor.digits !== 0n) return undefined;
  const exponent = number.exponent + factor.exponent - divisor.exponent - places;
  return new Decimal(dividend / divisor.digits, exponent).simplify();
}

/** Two integers whose quotient is that of two decimals. */
export function fractionOf(top: Numeric, bottom: Numeric): [bigint, bigint] {
  const [above, below] = [Decimal.from(top), Decimal.from(bottom)];
  const exponent = Math.min(above.exponent, below.exponent);
  return [above.unitsOf(exponent), below.unitsOf(exponent)];
}
