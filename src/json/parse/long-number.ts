import { Char } from "./char.js";

/** The powers of ten that a double holds exactly. */
const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** Far above the rounding errors here, so that a close call is a "no". */
const MARGIN = 1e-6;

/**
 * The double that the digits between `start` and `end`, with no sign or exponent, surely spell to their last place;
 * otherwise NaN. Writers send 16 or 17 digits for every computed number, and printing the double to compare takes
 * several times as long as parsing it did.
 */
export function doubleSpeltBy(text: string, start: number, end: number): number {
  let high = 0;
  let low = 0;
  let lowScale = 1;
  let places = 0;
  for (let index = start; index < end; index++) {
    const code = text.charCodeAt(index);
    if (code === Char.Point) {
      places = end - index - 1;
    } else if (high < 1e7) {
      high = high * 10 + (code - Char.Zero);
    } else {
      low = low * 10 + (code - Char.Zero);
      lowScale *= 10;
    }
  }
  return doubleOf(high, low, lowScale, places);
}

/** The same, for the digits `high × lowScale + low`, of which `high` has the first eight, with so many decimal places. */
export function doubleOf(high: number, low: number, lowScale: number, places: number): number {
  if (places >= POWERS.length || lowScale > 1e9) return Number.NaN;
  const scale = POWERS[places] as number;
  // Up to 15 digits are exact, so the quotient is the nearest double.
  return lowScale <= 1e7 ? (high * lowScale + low) / scale : quotient(high * lowScale, low, scale);
}

/** `(high + low) / scale`, where each of the three is exact and the sum may not be. */
function quotient(high: number, low: number, scale: number): number {
  const guess = (high + low) / scale;
  const product = guess * scale;
  const missed = high - product + low - errorOfProduct(guess, scale, product);
  const double = guess + missed / scale;
  // From the double to the number, in units of the last digit.
  const gap = missed - (double - guess) * scale;
  const isNearest = double + (gap * (1 + MARGIN)) / scale === double;
  return isNearest && Math.abs(gap) < 0.5 - MARGIN && double < 1e16 ? double : Number.NaN;
}

/** `a × b − product`, exactly, by Dekker's method: the halves of two doubles multiply without rounding. */
function errorOfProduct(a: number, b: number, product: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

function upperHalf(value: number): number {
  const spread = value * (2 ** 27 + 1);
  return spread - (spread - value);
}
